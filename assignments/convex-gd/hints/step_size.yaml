- name: not derived
  say: >
    Your step lacks some of B, L and T, or is a bound and no step. Set the derivative of the regret
    bound to zero, and solve for eta.
  mistakes: [ignores_b_and_l, ignores_t, the_error_bound]
  credit: 0.2
- name: T for its root
  say: >
    Your step is B / (L T), which shrinks too fast as T grows. Set the derivative of the regret
    bound to zero, and solve for eta.
  mistakes: [no_root]
  credit: 0.35
- name: B and L swapped
  say: >
    Your step is what it would be if B and L changed places. Should a steeper function get a longer
    step, or a shorter one?
  mistakes: [b_and_l_swapped]
  credit: 0.4
- name: a wrong power
  say: Your step has a wrong power of B or L. Follow each through the derivative and the root.
  mistakes: [root_of_all, l_under_the_root, l_squared, b_squared]
  credit: 0.45
- name: squared
  say: You return the square of the step. Finish solving for eta.
  mistakes: [squared]
  credit: 0.55
- name: brackets
  say: >
    Your step has a wrong power of T. Check your brackets: ** binds before /, and a / b * c
    multiplies by c.
  mistakes: [precedence, half_for_root]
  credit: 0.6
- name: a constant factor
  say: >
    Your step is off by a factor of 2 or its root. Both terms of the regret bound have a 2; follow
    each through the derivative.
  mistakes: [root_of_two_t, root_two_too_long, halved]
  credit: 0.6
- name: rounded down
  say: Your step has lost its fraction. Do you use // or int? They round down, and / does not.
  mistakes: [floor_division]
  credit: 0.7
- name: T off by one
  say: Your step is the best one for a run one step longer or shorter. T counts steps, not iterates.
  mistakes: [t_plus_one, t_minus_one]
  credit: 0.75
- name: not the minimiser
  say: >
    Put your step and the expected one into the regret bound, and compare. The best step is where
    the bound's derivative in eta is zero; check the power of each of B, L and T.
