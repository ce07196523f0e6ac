- name: the wrong order
  say: Both numbers are right, in the wrong order. Which constant bounds f from below?
  mistakes: [upper_first]
  credit: 0.8
- name: expanded at y
  say: Your parabolas touch f at y. They are built at x, and only evaluated at y.
  mistakes: [expanded_at_y]
  credit: 0.55
- name: gradient or value at y
  say: You take the gradient or the value of f at y. Both belong at x.
  mistakes: [gradient_at_y, value_at_y]
  credit: 0.55
- name: terms twice too large
  say: >
    Your bounds are twice as far from the tangent as they should be. What is the second derivative
    of your quadratic term, and what should it be?
  mistakes: [missing_half]
  credit: 0.7
- name: distance not squared
  say: Your bounds part in proportion to the distance. They should be parabolas.
  mistakes: [unsquared_norm]
  credit: 0.6
- name: not the squared distance
  say: >
    You are right in one variable. With several, the quadratic term needs the sum of the squares of
    y - x.
  mistakes: [square_of_the_sum, mean_square, one_norm]
  credit: 0.6
- name: backwards
  say: Your tangent falls where it should rise. Which way does the move from x to y point?
  mistakes: [reversed_direction]
  credit: 0.65
- name: lower bound bends down
  say: Your lower parabola lies below the tangent. A strongly convex function clears its tangent.
  mistakes: [subtracts_alpha]
  credit: 0.6
- name: part of the tangent is missing
  say: Your parabolas lack the value or the slope of f at x. They should have both.
  mistakes: [no_slope, no_value]
  credit: 0.45
- name: not added up
  problem: [type, shape]
  when: np.shape(result) == (2, len(x))
  say: >
    You return one number for each coordinate. If you multiply with *, which works entry by entry,
    what adds them up?
  mistakes: [entrywise_product]
  credit: 0.6
- name: not the bounds
  say: >
    Each bound is the tangent at x plus a quadratic term. Work out both parts by hand for this case.
