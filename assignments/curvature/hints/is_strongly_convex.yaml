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
- name: asks too much
  say: >
    You accept f only if it curves about twice as much as alpha asks. Check the factor in your last
    term.
  mistakes: [alpha_not_halved]
  credit: 0.65
- name: distance not squared
  say: >
    You reject strongly convex functions unless alpha is tiny. Try two points 0.01 apart by hand:
    check the power in your last term.
  mistakes: [unsquared_distance]
  credit: 0.55
- name: rejects everything
  always: not result
  say: >
    You reject every function, however curved. Check the direction of y - x and of your comparison,
    and where you take the gradient.
  mistakes: [backwards_move]
- name: the size of the change only
  say: >
    You accept functions that are not even convex: their gradient changes fast enough, but the wrong
    way. Do you take a norm, which cannot tell the two apart?
  mistakes: [gradient_distance]
  credit: 0.5
- name: ignores alpha
  say: >
    Your answer says whether f is convex, whatever alpha is. By how much must f clear its tangent?
  mistakes: [ignores_alpha]
  credit: 0.35
- name: alpha subtracted
  say: >
    You accept every convex function, and some that curve down. Should the parabola lie above the
    tangent, or below it?
  mistakes: [subtracts_the_square]
  credit: 0.55
- name: asks too little
  say: >
    You accept f if it curves about half as much as alpha asks. Each form of the inequality has its
    own factor in front of alpha; check yours on x^2 / 2.
  mistakes: [gradient_form_halved]
  credit: 0.65
- name: too little in several variables
  say: >
    You are right in one variable, and with several you accept too much. Can your pairs point any
    way, and does every coordinate count in full in your squared distance?
  mistakes: [mean_square, along_the_axes]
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
