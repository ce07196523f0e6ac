- name: a verdict for a witness
  say: >
    Your verdicts are right, but True and False are no answers here. Return the evidence, or None if
    there is none.
  mistakes: [returns_a_bool, true_for_a_witness]
  credit: 0.55
- name: True or False
  problem: type
  when: isinstance(result, bool)
  say: True and False are no answers here. Return a witness, or None.
- name: another region
  when: symptoms:misses_the_box
  say: >
    Your points do not match the box, and the answer depends on the region. Each coordinate has its
    own lo and hi.
  mistakes: [leaves_the_box, ignores_the_box]
  credit: 0.55
- name: pair reversed
  when: symptoms:pair_is_reversed
  always: passed or result is not None and not convex
  say: Your points are a witness in the other order. The first is where the gradient is taken.
  mistakes: [returns_y_x]
  credit: 0.75
- name: no room for rounding
  when: result is not None
  always: symptoms:wrong_pairs_are_ties
  say: >
    At your pair, f and its tangent agree but for rounding, which proves nothing. Check your
    tolerance's size and sign.
  mistakes: [no_tolerance, tolerance_sign]
  credit: 0.8
- name: above the tangent
  always: symptoms:seeks_f_above_the_tangent
  say: >
    Your pairs have f above the tangent, as a convex function does. Which way should a witness break
    the inequality?
  mistakes: [inequality_reversed]
  credit: 0.45
- name: gradient at y
  always: symptoms:takes_the_gradient_at_y
  say: You take the gradient at the second point of your pair. The tangent touches f at the first.
  mistakes: [gradient_at_y]
  credit: 0.5
- name: backwards
  always: symptoms:follows_the_tangent_backwards
  say: >
    Your pairs would be witnesses if the tangent sloped the other way. Which way does the move from
    x to y point?
  mistakes: [backwards_move]
  credit: 0.6
- name: one tangent only
  when: result is None and trace.f.calls >= 450
  always: len(trace.grad) == 1
  say: >
    You take the gradient at one point only. That tangent can lie below all of f while another does
    not.
  mistakes: [one_tangent]
  credit: 0.5
- name: one pair only
  problem: [value, state]
  when: result is None
  always: 0 < trace.f.calls <= 4
  say: You said None after trying one pair. Does your last return stand inside the loop?
  mistakes: [return_in_loop]
  credit: 0.45
- name: one line only
  when: symptoms:none_from_one_line
  say: All your points lie on one line. Does each coordinate get a random number of its own?
  mistakes: [main_diagonal]
  credit: 0.6
- name: too few pairs
  problem: [value, state]
  when: result is None and 4 < len(trace.f) < 450 and len(trace.grad) < 450
  say: You said None after fewer than 500 pairs. As few as 1 in 20 may be a witness.
  mistakes: [ten_pairs]
  credit: 0.7
- name: small violations
  when: family == "shallow"
  always: >
    passed or result is None and family in ("shallow", "faint", "bump", "edge", "corner", "ring")
  say: >
    Only small or rare violations slip through. Do you forgive far more than rounding can cause, or
    try only pairs that are close together?
  mistakes: [loose_tolerance]
  credit: 0.8
- name: not a witness
  when: result is not None
  say: >
    Work out both sides by hand for your pair. The gradient is taken at x, it multiplies the move
    from x to y, and f must come out lower.
- name: a witness is missed
  when: result is None
  say: >
    Try your test on the pair above. If it fails there, could your draws ever come near that pair?
