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
- name: distance squared
  say: >
    You reject Lipschitz functions unless L is huge. Try two points 0.01 apart by hand: do your two
    sides shrink at the same rate?
  mistakes: [squared_distance]
  credit: 0.55
- name: no distance
  say: >
    Your answer follows the size of f or of its changes, whatever the distance. L limits the change
    for each unit of distance.
  mistakes: [no_distance, bounds_f]
  credit: 0.3
- name: small violations
  when: family in ("shallow", "near miss")
  always: symptoms:misses_only_slight_violations
  say: Only small violations slip through. Do you forgive far more than rounding can cause?
  mistakes: [loose_tolerance, slack_in_the_constant]
  credit: 0.8
- name: slopes along the axes
  say: >
    You are right in one variable, and miss slopes that lie between the axes. Can your pairs point
    any way, and is your distance the Euclidean one?
  mistakes: [along_the_axes, one_norm]
  credit: 0.65
- name: distance too short
  say: >
    You reject Lipschitz functions, but only of several variables. Does every coordinate count in
    your distance, as the Euclidean norm requires?
  mistakes: [largest_coordinate, first_coordinate]
  credit: 0.65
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
