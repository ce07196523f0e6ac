- name: final point only
  say: You return only the last point. Every iterate is wanted, one to a row.
  mistakes: [final_point_only]
  credit: 0.55
- name: the start is missing
  say: Your rows are right, but x0 is missing. It is row 0.
  mistakes: [omits_x0]
  credit: 0.8
- name: one row short
  say: Your rows are right, but the last is missing. t runs up to T, inclusive.
  mistakes: [range_ends_early]
  credit: 0.75
- name: stops early
  problem: shape
  when: close(result, expected[:len(result)])
  say: Your rows are right, but you stop early. Take all T steps, even those that go nowhere.
  mistakes: [at_most_100_steps]
  credit: 0.75
- name: counts from zero
  problem: [value, raised]
  when: T > 0
  always: symptoms:takes_an_infinite_step
  say: One of your steps divides by zero, or is infinite. What is t on the first pass of your loop?
  mistakes: [counts_from_zero, counts_from_zero_with_math]
  credit: 0.6
- name: no steps
  problem: [shape, raised, type]
  always: passed or T == 0
  say: Only T = 0 goes wrong. With no steps, the answer is an array with one row.
  mistakes: [stacks_no_rows]
  credit: 0.85
- name: first row empty
  say: Only row 0 is wrong. Is x0 put there, and does a later step change it?
  mistakes: [start_left_at_zero]
  credit: 0.75
- name: starts from zero
  say: Your run starts from the origin. Is x0 put in row 0?
  mistakes: [starts_from_zero]
  credit: 0.55
- name: uphill
  say: Your steps go along the gradient, which points uphill.
  mistakes: [ascent]
  credit: 0.45
- name: equal steps
  say: All your steps have the same size. The size depends on the step's number t, and not on T.
  mistakes: [total_for_current, no_decay]
  credit: 0.5
- name: no square root
  say: Your step sizes fall as 1/t, which is faster than the rule asks.
  mistakes: [no_square_root]
  credit: 0.6
- name: steps that grow
  say: Your steps grow with t. Check what is multiplied, and what divided.
  mistakes: [times_the_root]
  credit: 0.55
- name: steps shrink twice over
  say: >
    Each of your step sizes is the one before it divided by sqrt(t). It should be c divided by
    sqrt(t).
  mistakes: [compounds]
  credit: 0.55
- name: counts from two
  say: Each of your steps has the size that the next one should have. The first has t = 1.
  mistakes: [counts_from_two]
  credit: 0.7
- name: the 2 in c
  say: >
    Your steps shrink as they should, but all are too long or too short by one constant factor.
    Differentiate the bound in c, and keep track of the 2.
  mistakes: [c_is_d_over_l, c_precedence, c_times_root_two]
  credit: 0.7
- name: the wrong c
  say: >
    Your steps shrink as they should, but your c depends on D, L or T in the wrong way.
    Differentiate the bound in c, and check your brackets.
  mistakes: [c_squared, c_times_l, c_upside_down, c_of_a_fixed_step, c_is_one]
  credit: 0.55
- name: leaves the set
  say: >
    Some of your rows are outside the set. Project after every step, and keep what project returns.
  mistakes: [never_projects, projects_before_the_step]
  credit: 0.45
- name: descends from outside
  say: >
    Your rows are in the set, but you take gradients outside it. Does each step start from the
    projected point?
  mistakes: [projects_only_the_record]
  credit: 0.65
- name: one gradient for all steps
  say: You only ever use the gradient at x0. Each step needs the one at the newest point.
  mistakes: [gradient_at_the_start, steps_from_the_start]
  credit: 0.4
- name: the first step
  when: close(result[0], x0) and not close(result[1], expected[1], atol=1e-7)
  say: Your first step is already wrong. Work out c and that step by hand, and compare.
