- name: the whole path
  problem: shape
  when: np.shape(result)[1] == len(x0) and len(result) > 1
  say: You return the whole path, and one point is wanted.
  mistakes: [whole_path]
  credit: 0.7
- name: changes x0
  problem: modified
  say: Your function changes x0. -= works in place, and a second name is not a copy.
  mistakes: [modifies_x0]
  credit: 0.8
- name: never moves
  always: close(result, x0, rtol=1e-12)
  say: You always return the starting point. Does the point that you update reach the return?
- name: uphill
  when: symptoms:goes_uphill
  say: Your first step goes along the gradient, which points uphill.
  mistakes: [ascent]
  credit: 0.4
- name: one gradient for all steps
  when: T > 1
  always: len(trace.grad) == 1
  say: You only ever ask for the gradient at x0. Each step needs the one at the newest point.
  mistakes: [gradient_at_the_start, steps_from_the_start]
  credit: 0.35
- name: step for the flattest direction
  when: len(trace.grad) > 1
  always: symptoms:step_is_one_over_alpha
  say: >
    Your first step is 1/alpha, which suits the flattest direction. What does it do in the steepest
    one?
  mistakes: [step_one_over_alpha]
  credit: 0.45
- name: a step that ignores the scale
  say: >
    Your step is not in proportion to 1/L. If f is doubled, so is its gradient: what should the step
    do?
  mistakes: [fixed_step, step_of_a_tenth, step_alpha_over_l, step_l]
  credit: 0.35
- name: steps too long
  always: symptoms:overshoots
  say: >
    Your step overshoots so far in the steepest direction that it gains too little there, or loses.
    For which steps is the contraction factor at most 1 - alpha/L?
  mistakes: [step_two_over_l]
  credit: 0.55
- name: steps too short
  always: symptoms:creeps
  say: >
    Your step gains too little in the flattest direction. For which steps is the contraction factor
    at most 1 - alpha/L?
  mistakes: [step_halved, step_one_over_the_sum, step_alpha_over_l_squared]
  credit: 0.6
- name: stops early
  when: trace.grad.calls < T
  always: symptoms:steps_are_fine
  say: >
    You asked for fewer than T gradients. The bound can need every step, and a small gradient means
    little where f is nearly flat.
  mistakes: [one_step_short, stops_at_small_gradient]
  credit: 0.75
- name: steps without a guarantee
  when: symptoms:steps_vary
  say: >
    Your steps are not one fixed multiple of the gradient. The bound must hold for every T, small
    ones too; does each of your steps shrink the distance enough?
  mistakes: [decaying_steps, heavy_ball, steps_one_over_t]
  credit: 0.45
- name: a mean of the iterates
  when: trace.grad.calls >= T
  always: symptoms:steps_are_fine
  say: >
    Your steps are fine, and you return another point than the last. When every step brings you
    closer, the early iterates add nothing.
  mistakes: [average_of_iterates]
  credit: 0.5
