- name: diagonal only
  say: Off the diagonal you have only zeros. Entry (i, j) says how slope i changes along axis j.
  mistakes: [diagonal_only]
  credit: 0.4
- name: one triangle only
  say: One triangle of your matrix is still zero. A Hessian is symmetric.
  mistakes: [upper_triangle, lower_triangle]
  credit: 0.7
- name: the wrong denominator
  say: Every entry is off by the same factor of 2 or 4. How wide is each of the two differences?
  mistakes: [missing_four, two_for_four, forward_over_four, forward_over_two]
  credit: 0.7
- name: mixed entries scaled
  say: >
    Your diagonal is right, and the rest is off by one factor. Try your mixed formula by hand on x1
    * x2, whose mixed derivative is 1.
  mistakes: [missing_four_off_the_diagonal, two_off_the_diagonal, averages_one_triangle]
  credit: 0.7
- name: diagonal wrong
  say: >
    Your mixed entries are right and the diagonal is not. Follow your code by hand with i equal to
    j.
  mistakes: [diagonal_twice, diagonal_over_four, overwrites_the_first_step]
  credit: 0.7
- name: negated
  say: Every entry has the wrong sign. Which corners are added, and which subtracted?
  mistakes: [negated]
  credit: 0.7
- name: products of slopes
  say: Your entries are products of two slopes. A second derivative is the slope of a slope.
  mistakes: [outer_product]
  credit: 0.2
- name: step too short
  when: symptoms:step_below_1e_6
  say: >
    Your step is below the task's range. A second difference divides the rounding in f by the square
    of the step, so it needs a longer one than a gradient does.
  mistakes: [the_gradients_step]
  credit: 0.7
- name: too small by a factor
  always: symptoms:far_too_small
  say: >
    Your matrix has the right pattern and is far too small. Does each of the two differences divide
    by a step?
  mistakes: [step_not_squared]
  credit: 0.6
- name: step too long
  when: symptoms:step_above_the_hessians_range
  always: symptoms:roughly_right
  say: Your step is beyond the task's range, and over a long step the curvature changes.
  mistakes: [long_forward_step]
  credit: 0.8
