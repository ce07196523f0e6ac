- name: any decrease will do
  say: You accept a step as soon as f does not rise. The condition asks for more than that.
  mistakes: [any_decrease]
  credit: 0.4
- name: gives up
  say: You stop shortening while the condition still fails. Go on for as long as it does.
  mistakes: [shrinks_once]
  credit: 0.45
- name: hardly any step will do
  say: >-
    Your steps shrink to almost nothing. Do your trial points go against the gradient, and do you
    ask for just the decrease that the task names?
  mistakes: [uphill, no_half]
- name: another condition
  say: Your test asks for another decrease. Check its sign, and which of s and the norm is squared.
  mistakes: [norm_not_squared, step_squared, allows_a_rise]
  credit: 0.6
- name: skips the first step
  say: You never return eta itself, even where it meets the condition. Try it first.
  mistakes: [shrinks_first]
  credit: 0.7
- name: one step off
  say: You return a neighbour of the first step that meets the condition. Return that step itself.
  mistakes: [shrinks_after, returns_the_last_failure]
  credit: 0.7
- name: ignores a setting
  say: You are right only for the defaults. Begin with eta, and multiply by shrink each time.
  mistakes: [always_halves, starts_at_one]
  credit: 0.7
- name: too few tries
  say: You give up after a few tries, while the condition still fails.
  mistakes: [five_tries]
  credit: 0.7
- name: returns the point
  say: You return the new point. Return only the step size that leads to it.
  mistakes: [new_point, point_and_step]
  credit: 0.7
- name: refuses equality
  say: You refuse a step at which the two sides are equal. The condition allows it.
  mistakes: [strict]
- name: another step
  say: >-
    Print each step that you try, with both sides of the condition. Do you begin with eta, and stop
    at the first that holds?
