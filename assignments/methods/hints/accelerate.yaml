# Any method may be right, so most of these hints have symptoms, in the trace. Each asks for a
# whole run, so that a guess earns no credit.
- name: goes uphill
  when: symptoms:first_step_is_uphill
  always: trace.grad.calls >= T - 1
  say: Your first move goes along the gradient, which points uphill.
  mistakes: [uphill]
  credit: 0.45
- name: no momentum
  when: symptoms:has_no_momentum
  always: trace.grad.calls >= T - 1
  say: >-
    You get no farther than plain descent. Does some of the last move reach the next point? Check
    that w grows, that x_t is still the old point, and that the gradient step starts from z_t.
  mistakes: [plain_descent, overwrites_the_old_point, steps_from_behind]
  credit: 0.35
- name: long first step
  when: symptoms:first_step_is_long
  always: trace.grad.calls >= T - 1
  say: Your first move is more than twice the gradient over L. How does L enter your step?
  mistakes: [times_L]
  credit: 0.55
- name: momentum starts late
  when: symptoms:momentum_starts_late
  always: trace.grad.calls >= T - 1
  say: >-
    The first three points at which you ask for a gradient are those of plain descent. Do you take
    the gradient at x_t, and not at the point that runs ahead?
  mistakes: [gradient_behind]
  credit: 0.55
- name: momentum starts strong
  when: symptoms:momentum_starts_strong
  always: trace.grad.calls >= T - 1
  say: >-
    Your first move is already more than half as long again as a plain step. In Nesterov's method the
    momentum's factor starts at 0, and grows towards 1.
  mistakes: [constant_momentum, no_minus_one]
  credit: 0.55
- name: the wrong points
  say: >-
    Your update mixes up its points. The gradient step starts from z_t, and the momentum continues
    the move from x_t to x_(t+1).
  mistakes: [momentum_reversed, previous_is_the_start, previous_is_ahead]
  credit: 0.55
- name: w stops growing
  say: Your momentum stays too weak. Print w, which should grow by about a half in each step.
  mistakes: [w_not_squared]
  credit: 0.7
- name: the whole path
  say: You return the whole trajectory. Only its last point is wanted.
  mistakes: [whole_path]
  credit: 0.8
- name: misses the bound
  say: >-
    Print your first points for the task's example, and compare. If they agree, does anything end
    the run early, or limit the momentum?
