- name: mean over everything
  problem: [shape, type]
  when: isinstance(result, float)
  always: symptoms:steps_are_fine
  say: You return one number where a point is wanted. Is it a value of f, or a mean with no axis?
  mistakes: [mean_without_axis, mean_of_t_without_axis]
  credit: 0.7
- name: the whole path
  problem: shape
  when: np.shape(result)[1] == len(x0) and len(result) > 1
  say: You return all the iterates. One point is wanted.
  mistakes: [whole_path]
  credit: 0.5
- name: never moves
  always: close(result, x0, rtol=1e-12)
  say: Your answer is always x0. Is the point that you update the one that you return?
  mistakes: [returns_the_start]
- name: never projects
  always: trace.project.calls == 0
  say: You never call project, and it is all that tells you where the set is.
  mistakes: [never_projects]
  credit: 0.35
- name: projects at the end
  when: symptoms:strays_from_the_set
  always: trace.project.calls <= 2
  say: >
    You take gradients outside the set, and call project at most twice. The nearest point to where f
    is low need not be where f is lowest on the set.
  mistakes: [projects_at_the_end]
  credit: 0.45
- name: divides by a zero gradient
  when: np.isnan(result).any() and not trace.grad.values.any(axis=1).all()
  say: A gradient was zero here, and your answer is nan. Do you divide by its norm?
  mistakes: [normalises_zero_gradient]
  credit: 0.8
- name: descends from outside
  when: symptoms:strays_from_the_set
  say: >
    You take gradients at points outside the set. Does each step start from the point that project
    returned?
  mistakes: [discards_the_projection, projects_before_the_step]
  credit: 0.55
- name: uphill
  when: symptoms:goes_uphill
  say: Your first step follows the gradient, and so goes uphill.
  mistakes: [ascent]
  credit: 0.4
- name: the last iterate
  when: symptoms:passed_a_better_iterate
  always: symptoms:ends_on_the_last_iterate
  say: >
    You return the iterate at which you stop, although an earlier one was better. The bound in the
    task is about all of them together: which point does it vouch for?
  mistakes: [last_iterate, last_iterate_but_one]
  credit: 0.5
- name: stops early
  when: symptoms:stops_early
  say: >
    You stopped with steps to spare, where the gradient was not zero. The bound can need all of
    them, even those that raise f or follow a tiny gradient.
  mistakes: [stops_when_f_rises, half_the_steps_best]
  credit: 0.5
- name: steps too long
  when: symptoms:steps_too_long
  always: symptoms:steps_do_not_vary
  say: >
    Your fixed step is longer here than the one that minimises the bound in the task. How should it
    depend on D, L and T?
  mistakes: [step_doubled, step_without_t, step_without_l, step_precedence]
  credit: 0.55
- name: steps too short
  when: symptoms:steps_too_short
  say: >
    Your fixed step is shorter here than the one that minimises the bound in the task. How should it
    depend on D, L and T?
  mistakes: [step_halved, step_halved_best, step_over_t]
  credit: 0.55
- name: shrinking steps
  when: symptoms:steps_decay
  say: >
    Your steps shrink as you go. Steps such as 1/sqrt(t) suit a run of unknown length, and cost a
    constant factor that this bound has no room for. Here you know T from the start.
  mistakes: [decaying_steps, decaying_steps_best]
  credit: 0.6
- name: wrong combination
  always: symptoms:steps_are_fine
  say: >
    The steps between your gradients have the right size. Look at how you turn the iterates into one
    point: which go into it, and do their weights add up to 1?
  mistakes: [second_half, one_term_too_many, averages_before_projecting, one_term_too_few]
  credit: 0.7
- name: steps without a guarantee
  when: symptoms:steps_vary
  say: >
    Your steps are not one fixed multiple of the gradient. Can you prove this bound, with no larger
    constant, for your rule?
