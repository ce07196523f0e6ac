- name: forgets the means
  say: Your m and v start from zero in every call. Store them on self.
  mistakes: [forgets_the_means]
  credit: 0.4
- name: no momentum
  say: Your move follows the latest gradient. It should follow m-hat.
  mistakes: [gradient_for_m_hat]
  credit: 0.5
- name: no correction
  say: Your means are not corrected. In the first step, m-hat should be g, and v-hat its square.
  mistakes: [no_correction]
  credit: 0.5
- name: another denominator
  say: Your denominator is off. In the first step it should be about the size of each entry of g.
  mistakes: [no_root, squared_norm, g_not_squared]
  credit: 0.55
- name: swapped weights
  say: In your means, the gradient has the weight that the old mean should have.
  mistakes: [swapped_weights]
  credit: 0.55
- name: the last line
  say: Your means are right. Check how the point, eta and the sign enter what you return.
  mistakes: [uphill, returns_the_move, no_eta]
  credit: 0.6
- name: one correction is off
  say: One of your two corrections is missing, or has the other's beta.
  mistakes: [corrects_only_m, corrects_only_v, beta1_in_both_corrections]
  credit: 0.65
- name: keeps the corrected means
  say: Your first point is right, and later ones are not. Keep m and v without their corrections.
  mistakes: [keeps_corrected_means]
  credit: 0.65
- name: miscounts
  say: Your corrections use the wrong t. It is 1 in the first call, and grows by 1 in each.
  mistakes: [never_counts, counts_from_two]
  credit: 0.65
- name: not finite
  always: not np.isfinite(result).all()
  say: Your step holds nan or infinity. Is t still 0 in the first call, so that a correction divides by zero?
  mistakes: [counts_from_zero]
  credit: 0.65
- name: changes x
  say: You change x in place, so earlier points change too. Return a new vector.
  mistakes: [changes_x]
  credit: 0.8
- name: eps in another place
  say: You are nearly right. eps is added last, to the root of the corrected v.
  mistakes: [eps_under_the_root, eps_before_the_correction]
  credit: 0.8
- name: wrong only with two objects
  always: passed or np.ndim(result) == 3
  say: >-
    One object on its own is right, but two that take turns are not. Is something kept on the class,
    or in a global, that belongs on self?
  mistakes: [shared_count]
- name: another update
  say: >-
    Work by hand up to the first point that differs. Every call, whatever its gradient, updates t, m
    and v with the object's own settings.
