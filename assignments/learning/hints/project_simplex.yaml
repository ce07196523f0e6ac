- name: sorted order
  say: Your entries are right, but in another order. Each belongs where its entry of x was.
  mistakes: [sorted_order]
  credit: 0.7
- name: rescales
  say: >
    Your answer is a multiple of x, or of its positive part. That can reach the simplex, but not by
    the shortest way. Draw d = 2: in which direction does the nearest point of a line lie?
  mistakes: [clips_then_rescales, rescales_or_uniform, divides_by_the_sum, absolute_values]
  credit: 0.25
- name: negative entries
  say: >
    You shift every entry by the same amount, and some end below zero. Adding up to 1 is only one of
    the two conditions.
  mistakes: [plane_only]
  credit: 0.3
- name: never clips
  say: >
    Your positive entries are right, and the others are below zero. What becomes of an entry that
    the shift takes below 0?
  mistakes: [never_clips]
  credit: 0.65
- name: a sum of 1
  say: You leave x as it is if it adds up to 1. That is only one of the two conditions.
  mistakes: [keeps_a_sum_of_one]
  credit: 0.8
- name: shifts once
  say: >
    Your shift comes from all the entries, also those that end at 0. Only those that stay positive
    should count: if you sort, do the largest come first?
  mistakes: [shifts_then_clips, shifts_clips_and_rescales]
  credit: 0.45
- name: never sorts
  say: Your shift depends on the order of the entries. Which entries stay positive?
  mistakes: [never_sorts]
  credit: 0.5
- name: the first that fits
  say: >
    Your shift is always the one that would suit the largest entry alone. Of all the counts that
    fit, which do you want?
  mistakes: [first_that_fits]
  credit: 0.55
- name: a count off by one
  say: >
    You add up the right entries, and divide by one more or fewer. How many entries lie at positions
    0 to k?
  mistakes: [divides_by_the_index, divides_by_one_more]
  credit: 0.65
- name: the wrong way
  say: Your entries move by the right amount, the wrong way. Check the sign of your shift.
  mistakes: [adds_the_shift]
  credit: 0.65
- name: only shifts down
  problem: [value, raised]
  always: passed or x.clip(0).sum() < 1
  say: You go wrong only where the positive entries add up to less than 1. Entries may have to rise.
  mistakes: [only_shifts_down]
  credit: 0.75
- name: softmax
  say: This is the softmax of x. It lies on the simplex, but another point there is nearer.
  mistakes: [softmax]
  credit: 0.15
- name: clips only
  say: You only limit each entry to its range. They must also add up to 1.
  mistakes: [clips_to_the_cube]
  credit: 0.15
- name: nearly right
  always: close(result, expected, atol=0.02)
  say: Your answers are near, but not within 1e-6. Do you round, or end a search too soon?
  mistakes: [few_bisections]
  credit: 0.8
- name: the sum is not 1
  when: abs(result.sum() - 1) > 1e-4
  say: Your entries do not add up to 1. Which of them stay positive, and how far must those move?
- name: not the nearest
  when: result.min() >= 0 and abs(result.sum() - 1) < 1e-6
  say: >
    Your point is on the simplex, but is not the nearest. Compare x with the expected point: what do
    the entries that stay positive have in common?
