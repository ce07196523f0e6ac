- name: gradient first
  problem: [type, shape]
  when: np.ndim(result[0]) == 1 and np.ndim(result[1]) == 0
  say: You return the vector and then the value. The value comes first.
  mistakes: [gradient_first]
  credit: 0.8
- name: starts at zero
  problem: [value, type, raised]
  when: sums.max() <= 0
  always: passed or sums.max() <= 0
  say: Only cases where no sum is positive go wrong. What does your running maximum start from?
  mistakes: [starts_at_zero]
  credit: 0.75
- name: compares vectors
  problem: raised
  when: >
    "truth value" in raised
  always: passed or len(set(sums)) < len(sums)
  say: >
    Only ties raise this error. Do you compare tuples? When the sums tie, Python goes on to compare
    the gradients.
  mistakes: [compares_tuples]
  credit: 0.75
- name: adds tied gradients
  say: >
    At a tie, your vector is the sum of the tied groups' gradients. If two groups were the same,
    would h be twice as steep?
  mistakes: [adds_tied_gradients]
  credit: 0.75
- name: a near tie
  say: >
    Only sums that are near each other go wrong, and they do not tie. Do you forgive far more than
    rounding can cause?
  mistakes: [loose_ties]
  credit: 0.85
- name: entrywise maximum
  say: >
    Your vector is a maximum of gradients. Near x, h follows the group with the largest value,
    however steep the others are.
  mistakes: [entrywise_max, longest_gradient]
  credit: 0.4
- name: every group's gradient
  say: Your vector mixes the gradients of all the groups. Near x, which of them does h follow?
  mistakes: [adds_all_gradients, averages_all_gradients]
  credit: 0.4
- name: another group's gradient
  say: >
    Your gradient is always that of the first or the last group. Do you remember which group was the
    largest?
  mistakes: [last_group, first_group]
  credit: 0.55
- name: one term's gradient
  say: Your vector is the gradient of one term of the largest group. All of its terms count.
  mistakes: [last_terms_gradient, first_terms_gradient]
  credit: 0.55
- name: a total is carried over
  say: Each group of yours includes the groups before it. Where do you set your totals back to zero?
  mistakes: [never_resets, never_resets_the_gradient]
  credit: 0.6
- name: means for sums
  say: You average the terms of a group. They should be added up.
  mistakes: [means]
  credit: 0.6
- name: the smallest sum
  say: You pick the group with the smallest sum. Which way does your comparison go?
  mistakes: [smallest]
  credit: 0.55
- name: the wrong order of operations
  say: >
    Your value is not a largest sum. Add up the terms of each group first, and then compare the
    groups.
  mistakes: [sum_of_maxima, largest_term, adds_everything]
  credit: 0.25
- name: wrong value
  when: not close(result[0], expected[0], atol=1e-7)
  say: >
    Your value of h is wrong. Do you add up every term of each group first, and then take the
    largest of those sums?
- name: wrong gradient
  when: close(result[0], expected[0], atol=1e-7)
  say: >
    Your value is right. The slope must come from a group that attains it, and from all of that
    group's terms. Where groups tie, any weights on their gradients must add up to 1.
