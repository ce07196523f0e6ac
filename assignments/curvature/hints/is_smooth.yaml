- name: answers swapped
  say: >
    You say True exactly where the answer is False. What does a pair that breaks the inequality
    show?
  mistakes: [answers_swapped]
  credit: 0.6
- name: one good pair
  say: You say True unless every pair breaks the inequality. One bad pair is enough for False.
  mistakes: [any_pair]
  credit: 0.4
- name: bounds the gradient itself
  say: >
    Your answer follows the gradient's length, which says whether f is Lipschitz. Smoothness is
    about how fast the gradient changes.
  mistakes: [bounds_the_gradient]
  credit: 0.25
- name: upward curvature only
  say: You accept functions that curve downwards too sharply. Curvature of either sign counts.
  mistakes: [from_above_only]
  credit: 0.55
- name: assumes convexity
  say: >
    You reject smooth functions that are not convex. Does your inequality hold only for convex ones?
  mistakes: [cocoercivity]
  credit: 0.6
- name: lengths of gradients
  say: >
    You miss a gradient that turns while its length hardly changes. Do you measure the difference of
    two vectors, or of two lengths?
  mistakes: [difference_of_norms]
  credit: 0.55
- name: another norm
  say: >
    You are right in one variable, and not in several. Do you compare two whole vectors, each by its
    Euclidean norm?
  mistakes: [one_norms, no_norms, entry_by_entry]
  credit: 0.65
- name: a square is missing
  say: >
    Your verdicts are those of an inequality that is squared only in part. If you square either
    norm, square both, and L too.
  mistakes: [l_not_squared, squared_distance, squared_change]
  credit: 0.6
- name: asks too much
  say: >
    You accept a function only if L has plenty of room to spare. Have you carried over a factor of
    1/2 from another inequality?
  mistakes: [l_halved]
  credit: 0.65
- name: small violations
  when: family in ("shallow", "near miss")
  always: symptoms:misses_only_slight_violations
  say: Only small violations slip through. Do you forgive far more than rounding can cause?
  mistakes: [loose_tolerance, slack_in_the_constant]
  credit: 0.8
- name: a bad pair goes unnoticed
  when: result
  say: >
    Put the two points above into your test by hand. If it rejects them, could your code draw such a
    pair, and can a later pair undo the verdict?
- name: a good pair is rejected
  when: not result
  say: >
    No pair in this box breaks the inequality. Print the one that you reject, and work out both
    sides by hand. Is one of them squared, and the other not?
