- name: no proximal step
  say: >-
    Your entries never stop at zero. Take the gradient step on f alone, and then move each entry of
    that point towards zero.
  mistakes: [no_shrinking, subgradient_step]
  credit: 0.25
- name: shrinks the whole vector
  say: You shorten v as a whole. Each entry moves towards zero on its own, by the same distance.
  mistakes: [shrinks_the_norm]
  credit: 0.35
- name: large entries stay
  say: After your gradient step, the large entries stay where they are. They move towards zero too.
  mistakes: [hard_threshold]
  credit: 0.4
- name: passes zero
  say: A small entry of v goes past zero in your step. It should stop there.
  mistakes: [passes_zero]
  credit: 0.45
- name: goes uphill
  say: Your gradient step goes the opposite way. The gradient points uphill.
  mistakes: [uphill]
  credit: 0.5
- name: wrong order
  say: >-
    Your gradient steps and your shrinking do not take turns as they should. Step first, then shrink,
    and go on from the shrunken point.
  mistakes: [shrinks_first, keeps_the_unshrunk_point]
  credit: 0.5
- name: no negative entries
  say: No step of yours gives a negative entry. Which way is zero from one, and does it keep its sign?
  mistakes: [positive_only, drops_the_sign, no_abs]
  credit: 0.55
- name: another step size
  say: Your gradient step has the wrong length. How does L enter it?
  mistakes: [times_L, unscaled_gradient]
  credit: 0.55
- name: shrinks by another distance
  say: Your entries move towards zero by the wrong distance. How do the weight and L enter it?
  mistakes: [unscaled_threshold, threshold_times_L, half_threshold]
  credit: 0.65
- name: the old point's signs
  say: Your entries keep the signs that they had before the gradient step. They should have those of v.
  mistakes: [sign_of_the_old_point]
  credit: 0.65
- name: another rule
  say: >-
    Redo the first wrong row by hand: v from the row before it, and then each entry of v moved
    towards zero once.
