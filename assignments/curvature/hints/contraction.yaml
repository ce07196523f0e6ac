- name: squared
  say: This is the factor for the squared distance. The one for the distance itself is wanted.
  mistakes: [squared]
  credit: 0.65
- name: square root
  say: This is the square root of the factor. One step on a parabola multiplies the distance itself.
  mistakes: [square_root]
  credit: 0.6
- name: no absolute value
  say: >
    Your factor can be negative, and a ratio of distances cannot. A step that jumps past x* still
    lands some way from it.
  mistakes: [no_absolute_value]
  credit: 0.55
- name: capped at one
  say: Your factor never exceeds 1. A step can be so long that it leaves x further away than it was.
  mistakes: [capped_at_one]
  credit: 0.75
- name: long steps
  say: Only long steps go wrong. Which of the allowed curvatures makes a long step overshoot most?
  mistakes: [flat_direction_only]
  credit: 0.45
- name: short steps
  say: Only shorter steps go wrong. Which of the allowed curvatures makes a short step gain least?
  mistakes: [steep_direction_only]
  credit: 0.45
- name: one curvature, with its sign
  say: >
    You follow the greatest curvature alone, and keep the sign. Which values may c have, and which
    is worst?
  mistakes: [signed_steep_direction]
  credit: 0.3
- name: the better end
  say: You return the better of two factors. The bound must hold for the worst function.
  mistakes: [minimum]
  credit: 0.5
- name: switches too soon or too late
  say: >
    Only steps between 1/L and 2/L go wrong. At which step do the two curvatures do equally badly?
  mistakes: [switches_at_one_over_l, switches_at_two_over_l]
  credit: 0.65
- name: ignores the step
  say: Your answer does not depend on eta. It is the rate for one particular step.
  mistakes: [step_one_over_l, best_step]
  credit: 0.2
- name: a looser bound
  say: Your factor is a valid bound, but not the smallest. Take one step on a parabola, by hand.
  mistakes: [expands_the_square]
  credit: 0.4
- name: not the factor
  say: Take one step on c x^2 / 2 from x = 1, by hand. Which values may c have, and which is worst?
