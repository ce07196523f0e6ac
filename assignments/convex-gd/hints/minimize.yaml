# Any method may be right, so these hints have symptoms, most of them in the trace. One
# that carries credit asks for a whole run, so that a guess earns none.
- name: mean over everything
  problem: [shape, type]
  when: isinstance(result, float)
  always: symptoms:takes_the_right_steps
  say: >
    You return one number, and a point is wanted. Is it a value of f, or a mean taken over the
    coordinates as well as over the iterates?
  mistakes: [mean_without_axis, returns_the_value, returns_the_least_value]
  credit: 0.65
- name: the whole path
  problem: shape
  when: np.shape(result)[1] == len(x0) and len(result) > 1
  always: symptoms:takes_all_steps
  say: You return the whole path. Make one point of it.
  mistakes: [whole_path]
  credit: 0.35
- name: more than a point
  problem: [shape, type]
  when: isinstance(result, tuple) and np.shape(result[0]) == x0.shape
  always: symptoms:takes_the_right_steps
  say: You return several things together. Only the point is wanted.
  mistakes: [point_and_value]
  credit: 0.8
- name: mean over the coordinates
  problem: shape
  when: np.shape(result) in ((T,), (T + 1,))
  always: symptoms:takes_the_right_steps
  say: >
    You return one number for each step. Is your mean over the coordinates? One over the iterates
    keeps a number for each coordinate.
  mistakes: [mean_of_each_row]
  credit: 0.7
- name: an infinite step
  when: symptoms:first_step_is_infinite
  always: symptoms:takes_all_steps
  say: Your first step is infinite. Do you divide by a count that starts at 0?
  mistakes: [counts_from_zero]
  credit: 0.4
- name: divides by a zero gradient
  when: np.isnan(result).any() and not trace.grad.values.any(axis=1).all()
  say: A gradient was exactly zero here, and your answer is nan. What does a zero gradient tell you?
  mistakes: [normalises_zero_gradient]
  credit: 0.8
- name: never moves
  always: close(result, x0, rtol=1e-12) and not trace.f.calls
  say: You always return the starting point. Does the point that you update reach the return?
- name: starts elsewhere
  when: not close(trace.grad.points[0], x0, rtol=0, atol=B)
  always: symptoms:takes_all_steps
  say: Your first gradient is taken far from x0. The promise about B holds only for that start.
  mistakes: [starts_at_origin]
  credit: 0.55
- name: uphill
  when: symptoms:goes_uphill
  always: symptoms:takes_all_steps
  say: Your first step goes along the gradient, which points uphill.
  mistakes: [ascent]
  credit: 0.35
- name: stale gradient
  say: Every step uses the gradient at x0. Each step needs it where that step starts.
  mistakes: [stale_gradient]
  credit: 0.35
- name: one gradient only
  when: trace.grad.calls > 0
  always: len(trace.grad) <= 1
  say: >
    You only ever ask for the gradient at one point. Each step needs it where that step starts; does
    your loop move that point, and run to its end?
- name: the last iterate
  when: symptoms:passed_a_better_iterate
  always: symptoms:ends_on_the_last_iterate
  say: >
    You return the iterate at which you stop, although an earlier one was better. The regret bound
    is about all of them together: which point does it vouch for? If you store iterates, do you
    store copies?
  mistakes: [last_iterate]
  credit: 0.35
- name: not the best iterate
  when: symptoms:passed_a_better_iterate
  always: symptoms:ends_on_an_iterate_of_the_right_steps
  say: >
    You return one of your iterates, but another had a lower value of f. How do you choose, and is
    what you compare with kept up to date?
  mistakes: [best_value_not_updated, worst_iterate]
  credit: 0.6
- name: stops early
  when: 0 < trace.grad.calls < T - 1 and trace.grad.values[-1].any()
  always: symptoms:steps_have_the_right_size
  say: >
    You stopped before your steps were used up, where the gradient was not zero. The bound can need
    all of them, even those that raise f or follow a tiny gradient.
  mistakes: [stops_when_f_rises, half_the_steps]
  credit: 0.45
- name: step ignores the scale
  when: symptoms:takes_all_steps
  always: symptoms:step_ignores_b_and_l
  say: Your step is the same whatever B and L are. It has to suit the distance and the steepness.
  mistakes: [step_ignores_scale]
  credit: 0.45
- name: the step for smooth functions
  when: symptoms:takes_all_steps
  always: symptoms:step_is_one_over_l
  say: >
    Your step is 1/L, which suits functions whose gradient is L-Lipschitz. Here f itself is, and it
    has kinks.
  mistakes: [smooth_step]
  credit: 0.35
- name: T for its root
  when: symptoms:takes_all_steps
  always: symptoms:step_lacks_the_root
  say: Your step is B / (L T), which is too short. Derive it from the regret bound.
  mistakes: [no_root]
  credit: 0.5
- name: B and L swapped
  say: >
    Your step is what it would be if B and L changed places. Should a steeper function get a longer
    step, or a shorter one?
  mistakes: [b_and_l_swapped]
  credit: 0.55
- name: steps too long
  when: symptoms:steps_too_long
  always: symptoms:takes_all_steps_alike
  say: >
    Your fixed step is longer here than the one that minimises the regret bound. Long steps
    overshoot.
  mistakes: [step_precedence, step_doubled, step_doubled_best, step_without_t_best]
  credit: 0.6
- name: steps too short
  when: symptoms:steps_too_short
  always: symptoms:takes_all_steps
  say: >
    Your fixed step is shorter here than the one that minimises the regret bound. Short steps do not
    arrive in time.
  mistakes: [clips_gradient, step_halved, step_halved_best, step_quartered_best, root_of_two_t]
  credit: 0.6
- name: shrinking steps
  when: symptoms:steps_vary
  always: symptoms:steps_shrink
  say: >
    Your steps shrink as you go. Steps such as 1/sqrt(t) suit a run of unknown length, and cost a
    constant factor that this bound has no room for. Here you know T from the start.
  mistakes: [decaying_steps, decaying_steps_best]
  credit: 0.6
- name: steps without a guarantee
  when: symptoms:steps_vary
  say: >
    Your steps are not one fixed multiple of the gradient, so the regret bound does not cover them.
    Does your rule clip or project, or assume something, such as the least value of f?
  mistakes: [polyak_assumes_zero, ball_around_the_origin]
  credit: 0.35
- name: wrong combination
  when: symptoms:steps_fine
  say: >
    The steps between your gradients have the right size, so look at how you make one point of the
    iterates. Does each get the same weight, do the weights add up to 1, and is the result left as
    it is?
  mistakes: [running_mean_weight, second_half, one_term_too_many, one_term_too_few, sum_of_iterates]
  credit: 0.65
