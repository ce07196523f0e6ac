- name: the wrong order
  say: Both numbers are right, in the wrong order.
  mistakes: [l_first]
  credit: 0.8
- name: one row only
  say: Your answer is that for the first or the last row alone. Either extreme can lie at any row.
  mistakes: [first_row_only, last_row_wins]
  credit: 0.45
- name: diagonal entries
  say: >
    Your numbers are entries of the Hessians. Those on the diagonal are the curvatures along the
    axes only.
  mistakes: [diagonal_entries, all_entries]
  credit: 0.35
- name: L keeps the sign
  say: >
    Your L is too small just when the sharpest curvature is downwards. Its absolute value counts
    too.
  mistakes: [largest_signed, absolute_of_the_largest, largest_from_zero, absolute_of_each_largest]
  credit: 0.65
- name: alpha loses the sign
  say: >
    Your alpha is never negative. It keeps its sign, and a negative one shows that f is not convex.
  mistakes: [smallest_in_size, alpha_clipped, absolute_alpha]
  credit: 0.65
- name: alpha starts at zero
  say: Your alpha never rises above 0. What does your running minimum start from?
  mistakes: [minimum_from_zero]
  credit: 0.7
- name: combining the rows
  say: >
    Your numbers are right for one row, but not the extremes over all rows. Each constant must hold
    at every row.
  mistakes: [largest_alpha, mean_hessian, mean_constants]
  credit: 0.55
- name: unsorted eigenvalues
  say: >
    Your numbers are eigenvalues, but not the extreme ones. Does your routine return them in order?
  mistakes: [trusts_the_order, trusts_the_order_for_alpha]
  credit: 0.65
- name: the default norm
  say: >
    Your L is too large. NumPy's default norm of a matrix adds up all the directions, and only the
    most curved matters.
  mistakes: [frobenius_norm]
  credit: 0.6
- name: not the extremes
  say: >
    Print the eigenvalues at the rows named above. Do you rely on their coming in some order, or
    round, limit or leave out any of them?
