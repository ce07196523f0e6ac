- name: half the constants
  say: >
    Your constants are half the right ones. Differentiate h x^2 twice; is the Hessian of f H itself?
  mistakes: [missing_two, two_in_g_only]
  credit: 0.6
- name: one factor of 2
  say: >
    One of your constants is half or twice the right one. Write down the gradient and the Hessian of
    f.
  mistakes: [g_halved, g_doubled, alpha_halved]
  credit: 0.75
- name: the Lipschitz constant
  always: all(close(result[i], expected[i], atol=1e-7) for i in (0, 1))
  say: >
    alpha and L are right. G is the greatest length of the gradient on the ball; where is it
    reached?
  mistakes: [largest_value, no_radius, radius_squared, least_slope, frobenius_for_g]
  credit: 0.65
- name: alpha and L swapped
  say: >
    Your alpha is the greatest curvature, and your L the least. In which order do the eigenvalues
    come?
  mistakes: [largest_first, l_first]
  credit: 0.7
- name: unsorted eigenvalues
  say: >
    Your constants come from eigenvalues, but not from the extreme ones. Does your routine return
    them in order?
  mistakes: [trusts_the_order]
  credit: 0.65
- name: a zero eigenvalue
  say: Only singular matrices go wrong. f is then flat in some direction, and that direction counts.
  mistakes: [skips_zero_eigenvalues]
  credit: 0.8
- name: small for singular
  say: Your alpha is 0 for an H that is not singular. Do you test its determinant?
  mistakes: [tests_the_determinant]
  credit: 0.85
- name: L too large
  say: >
    Your L is valid, but not the smallest. Only the most curved direction matters, and a trace or
    NumPy's default norm adds up all of them.
  mistakes: [frobenius_norm, trace]
  credit: 0.55
- name: entries for curvatures
  say: >
    Your constants come from entries of H. Those on the diagonal give the curvature along the axes
    only.
  mistakes: [diagonal_entries, all_entries]
  credit: 0.4
- name: not the constants
  say: Write down the gradient and the Hessian of f. Which directions curve least and most?
