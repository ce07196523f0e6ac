# Random methods do not agree draw by draw, so these hints have symptoms. A result holds the different
# estimates, the most rows in a batch, each estimate's count, and the rows never asked about.
- name: too many rows
  when: result[1] > size
  say: One call asked about more than size different rows. A batch is meant to spare you the others.
  mistakes: [all_rows]
  credit: 0.2
- name: one row
  when: size > 1
  always: result[1] == 1
  say: Each call asks about just one row. Draw size of them, each on its own.
  mistakes: [one_row]
  credit: 0.4
- name: one number
  problem: shape
  when: np.ndim(result[0]) == 1 and result[1] == size
  say: Each estimate is one number. Take the mean over the batch's rows, and not over the entries too.
  mistakes: [mean_without_axis]
  credit: 0.7
- name: weights do not add up
  when: symptoms:weights_do_not_add_up_to_one
  always: result[1] == size
  say: >-
    The weights of a batch's rows do not add up to 1 in your estimates. Does every row reach the
    total, and what do you divide that by?
  mistakes: [sums, divides_by_n, estimates_the_sum, last_row_only, drops_repeats]
  credit: 0.6
- name: the same batch
  when: n > 1
  always: len(result[0]) == 1 and result[1] > 0
  say: Every call gave the same estimate. Do you take fixed rows, or set a seed inside the function?
  mistakes: [first_rows, own_seed]
  credit: 0.4
- name: never an end row
  when: n > 1
  always: n == 1 or result[3] in ([0], [n - 1])
  say: >-
    You never ask about the first row, or never about the last. They are numbered from 0, and the
    upper end of rng.integers is already left out.
  mistakes: [no_last_row, no_first_row]
  credit: 0.75
- name: uneven chances
  when: len(result[0]) > 1 or result[3]
  always: result[1] == size
  say: Some rows count less than others in your estimates. Does each of the n rows have the same chance?
  mistakes: [among_the_first_rows, block_without_wrapping, rounds_a_uniform]
  credit: 0.5
