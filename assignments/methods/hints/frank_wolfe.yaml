- name: another ball
  say: Your target has many entries that are not zero. A corner of this ball has one.
  mistakes: [corner_of_a_cube, round_ball]
  credit: 0.3
- name: the wrong entry
  say: >-
    Your corner belongs to the wrong entry of the gradient. Which entry, positive or negative, lets
    the product with a corner be least?
  mistakes: [no_abs, least_entry, simplex_corner, smallest_in_size]
  credit: 0.5
- name: the wrong side
  say: >-
    Your corner is on the right axis, but not always on the side where its product with the gradient
    is negative.
  mistakes: [uphill, always_negative, always_positive]
  credit: 0.55
- name: not on the ball
  say: Your target is on the right axis, but its distance from zero is not the radius.
  mistakes: [no_radius, entry_for_its_sign]
  credit: 0.6
- name: no average
  say: Your corner is right. Check how you mix it with the point, and which of them gets gamma.
  mistakes: [swapped_shares, adds_the_corner]
  credit: 0.55
- name: old corners stay
  say: Your target keeps the entries of earlier corners. Start each one from zeros.
  mistakes: [corner_not_reset]
  credit: 0.65
- name: another share
  say: Your corners are right, and gamma is not. It is 1 in the first step, and 2/3 in the second.
  mistakes: [fixed_share, one_over_t_plus_one, one_over_t_plus_two, two_over_t_plus_one]
  credit: 0.65
- name: counts from one
  say: Your first step goes two thirds of the way to its corner, not all of it. Does t start at 0?
  mistakes: [counts_from_one]
  credit: 0.75
- name: another rule
  say: >-
    Redo the first wrong row by hand: the gradient at the row before it, the best corner, gamma, and
    the mixture.
