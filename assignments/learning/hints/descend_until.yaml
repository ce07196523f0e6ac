- name: the point alone
  say: You return only the point. Return it together with t.
  mistakes: [point_alone]
  credit: 0.65
- name: t first
  say: You return t and then the point. The point comes first.
  mistakes: [t_first]
  credit: 0.8
- name: nothing at the limit
  say: You return nothing when the steps run out. That case has an answer too.
  mistakes: [no_final_return]
  credit: 0.65
- name: no steps allowed
  problem: [value, raised, type, budget]
  always: passed or max_steps == 0
  say: Only max_steps = 0 goes wrong. Your loop may not run at all; what do you return then?
  mistakes: [zero_means_no_limit]
- name: counts from one
  say: Your point is right, and your t is one too large. t counts the steps taken, so x0 has t = 0.
  mistakes: [counts_from_one]
  credit: 0.7
- name: counts one short
  say: >
    Your point is right, but t can be one too small. What is a loop's variable once the loop has run
    out?
  mistakes: [returns_the_loop_variable]
  credit: 0.75
- name: never tests the start
  say: You go wrong only where the start already meets the condition. Do you test before you move?
  mistakes: [steps_before_testing]
  credit: 0.75
- name: one step too many
  say: >
    You return the point one step past the right one. Do you decide whether to stop before you move?
  mistakes: [tests_the_old_gradient, counts_the_extra_step]
  credit: 0.65
- name: past the limit
  say: When the steps run out, you take one more than max_steps. How often can your loop move?
  mistakes: [one_step_past_the_limit, counts_past_the_limit]
  credit: 0.75
- name: short of the limit
  say: >
    When the steps run out, you have taken one fewer than max_steps. Check the range of your loop.
  mistakes: [one_step_short]
  credit: 0.7
- name: another norm
  say: >
    You are right in one variable. With several, you test the gradient's entries, and the condition
    is on its Euclidean norm.
  mistakes: [largest_entry, sum_of_entries]
  credit: 0.7
- name: signed entries
  say: >
    You stop where the gradient's entries are negative or cancel, however large they are. The
    condition is on its Euclidean norm.
  mistakes: [signed_entries, signed_sum]
  credit: 0.5
- name: squared norm
  say: You stop just when the square of the norm reaches tol. Do you compare like with like?
  mistakes: [squared_norm]
  credit: 0.7
- name: step length
  say: >
    You stop just when the step is at most tol long. The condition is on the gradient, without eta.
  mistakes: [step_length]
  credit: 0.55
- name: tests the point
  say: You stop when x itself is small. The condition is on the gradient.
  mistakes: [norm_of_x]
  credit: 0.35
- name: never stops early
  say: You always take all the steps. Does your test of the gradient ever end the loop?
  mistakes: [never_stops]
  credit: 0.3
- name: always reports the limit
  say: >
    Your point is right, but your t is always max_steps. Return the number of steps that you took.
  mistakes: [reports_the_limit]
  credit: 0.6
- name: uphill
  say: Your steps go uphill. The gradient points to where f grows.
  mistakes: [ascent]
  credit: 0.45
- name: one gradient for all steps
  say: You only ever use the gradient at x0. Each step needs the one at the newest point.
  mistakes: [gradient_at_the_start]
  credit: 0.4
- name: changes x0
  problem: modified
  say: Your function changes x0. -= works in place, and a second name is not a copy.
  mistakes: [modifies_x0]
  credit: 0.8
