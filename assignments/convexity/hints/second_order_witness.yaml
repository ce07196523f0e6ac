- name: a verdict for a witness
  say: >
    Your verdicts are right, but True and False are no answers here. Return the evidence, or None if
    there is none.
  mistakes: [returns_a_bool, true_for_a_witness]
  credit: 0.55
- name: True or False
  problem: type
  when: isinstance(result, bool)
  say: True and False are no answers here. Return a witness, or None.
- name: direction first
  when: symptoms:direction_comes_first
  say: You return the direction and then the point. The point comes first.
  mistakes: [direction_first]
  credit: 0.8
- name: another region
  when: symptoms:misses_the_box
  say: >
    Your points do not match the box, and the answer depends on the region. Each coordinate has its
    own lo and hi.
  mistakes: [leaves_the_box]
  credit: 0.55
- name: a row for a column
  when: symptoms:direction_is_a_row
  say: >
    Your v has the entries of a row of the matrix of eigenvectors. Look up how NumPy lays that
    matrix out.
  mistakes: [row_for_column]
  credit: 0.7
- name: no room for rounding
  when: result is not None
  always: symptoms:wrong_directions_are_flat
  say: >
    Along your v the curvature is zero but for rounding, and zero is allowed. Check your tolerance's
    size and sign.
  mistakes: [no_tolerance, tolerance_sign]
  credit: 0.8
- name: another eigenvector
  when: symptoms:direction_is_an_eigenvector
  always: passed or not convex and result is not None
  say: Your v is an eigenvector, but its eigenvalue is not negative. Which one did you mean to pick?
  mistakes: [last_eigenvector]
  credit: 0.6
- name: one point only
  problem: [value, state]
  when: result is None
  always: len(trace.hess) == 1
  say: You look at one point only. The Hessian changes over the box, and must be PSD everywhere.
  mistakes: [centre_only, return_in_loop]
  credit: 0.45
- name: one line only
  when: symptoms:none_from_one_line
  say: All your points lie on one line. The Hessian can be PSD there and not beside it.
  mistakes: [along_the_diagonal]
  credit: 0.6
- name: too few points
  problem: [value, state]
  when: result is None and 1 < len(trace.hess) < 450
  say: You said None after fewer than 500 points. As few as 1 in 20 may be bad.
  mistakes: [ten_points]
  credit: 0.7
- name: diagonal only
  when: result is None
  always: symptoms:follows_the_diagonal
  say: >
    You find only what curves down along an axis. The other entries of the Hessian can make a
    function curve down in between.
  mistakes: [diagonal_only]
  credit: 0.4
- name: the determinant
  when: result is None
  always: symptoms:follows_the_determinant
  say: >
    Your answers follow the sign of the determinant. What does that make of two negative
    eigenvalues, or of a zero one?
  mistakes: [determinant]
  credit: 0.5
- name: one eigenvalue only
  when: result is None
  always: symptoms:follows_the_largest_eigenvalue
  say: >
    You find only Hessians whose eigenvalues are all negative. One is enough: which do you look at?
  mistakes: [largest_eigenvalue]
  credit: 0.55
- name: a narrow range of directions
  when: result is None and family in ("whole quadratic", "narrow saddle")
  always: passed or family not in ("saddle", "shallow", "dome")
  say: >
    The function curves down only in a narrow range of directions here. Do you find the direction of
    least curvature, or try some at random?
  mistakes: [random_directions]
  credit: 0.7
- name: small negative eigenvalues
  when: result is None
  always: symptoms:misses_only_slight_curvature
  say: >
    Only small negative eigenvalues slip through. Do you forgive far more than rounding can cause?
  mistakes: [loose_tolerance]
  credit: 0.8
- name: a witness is missed
  when: result is None
  say: Try your test at the x above. Does it notice a single negative eigenvalue, and also two?
