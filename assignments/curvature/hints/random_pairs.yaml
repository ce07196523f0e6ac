# For every function that tries an inequality on random pairs of points.
- name: asks nothing
  always: symptoms:asks_nothing
  say: >
    You answer without calling the function, and its values are all that you have to go on. Does
    your loop run? After from numpy import *, all and any are NumPy's, which never run a generator.
  mistakes: [numpy_all_of_a_generator]
- name: another region
  when: symptoms:misses_the_box
  say: >
    Your points do not match the box, and the answer depends on the region. Each coordinate should
    range from its own lo to its own hi, and no further.
  mistakes: [ignores_the_box, unit_cube, first_bounds_only]
  credit: 0.55
- name: the same pair again
  when: symptoms:repeats_a_pair
  say: You made many calls, but at the same few points. Where do you draw, or seed?
  mistakes: [seed_in_loop]
  credit: 0.55
- name: one pair only
  problem: [value, state]
  when: symptoms:stops_after_one_pair
  say: You said True after trying one pair. One bad pair settles the question; does one good pair?
  mistakes: [one_pair, return_in_loop]
  credit: 0.45
- name: one line only
  when: symptoms:stays_on_one_line
  say: All your points lie on one line. The inequality can hold along it and fail across it.
  mistakes: [main_diagonal]
  credit: 0.6
- name: too few pairs
  problem: [value, state]
  when: symptoms:too_few_pairs
  say: You said True after fewer than 500 pairs. As few as 1 in 20 may be bad.
  mistakes: [ten_pairs]
  credit: 0.7
