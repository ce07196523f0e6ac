- name: final weights only
  say: You return only the last weights. Keep those after every batch, one to a row.
  mistakes: [final_weights_only]
  credit: 0.55
- name: the start is missing
  say: Your rows are right, but w0 is missing. K batches give K + 1 rows.
  mistakes: [omits_w0]
  credit: 0.8
- name: no batches
  problem: [shape, raised, type]
  always: passed or not batches
  say: Only an empty list of batches goes wrong. Its answer is an array with one row.
  mistakes: [stacks_no_rows]
  credit: 0.85
- name: changes an argument
  problem: modified
  say: >
    Your function changes an argument. The batches need no shuffling, and -= changes w0 itself
    unless you copy it first.
  mistakes: [shuffles]
- name: rows share one array
  say: >
    Each row that you added holds the final weights. Are they one array, which you keep changing in
    place?
  mistakes: [aliased_rows, all_rows_aliased]
  credit: 0.6
- name: first row overwritten
  say: Only row 0 is wrong. Is w0 put there, and does a later step change it?
  mistakes: [first_row_aliased]
  credit: 0.7
- name: records before the step
  say: Your rows come one step late. Do you store the weights before you update them?
  mistakes: [records_before_the_step]
  credit: 0.65
- name: the whole data set
  say: >
    You give grad the whole data set at every step. It should see only the batch's rows and their
    labels.
  mistakes: [full_gradient, full_mean_gradient]
  credit: 0.3
- name: moves inside a batch
  say: >
    You move after each row of a batch. A batch makes one step, and all its rows are judged at the
    same weights.
  mistakes: [steps_for_each_row, full_step_for_each_row]
  credit: 0.5
- name: does not divide
  say: Your steps follow the batch's summed gradient. They should follow its mean.
  mistakes: [no_division]
  credit: 0.6
- name: the wrong divisor
  say: >
    You divide by the number of rows, columns or batches. grad summed over only the rows of this
    batch.
  mistakes: [divides_by_n, divides_by_k, divides_by_d]
  credit: 0.65
- name: one batch size
  say: You take all batches to be as large as the first. Each has its own size.
  mistakes: [first_batch_size]
  credit: 0.75
- name: uphill
  say: Your steps go with the gradient. Descent goes against it.
  mistakes: [ascent]
  credit: 0.45
- name: the gradient at the start
  say: >
    You take every gradient at w0, or every step from it. Each batch starts from the newest weights.
  mistakes: [gradient_at_the_start, steps_from_the_start]
  credit: 0.45
- name: drops repeated rows
  say: Only batches that list a row twice go wrong. Do you use a set or a mask? They lose repeats.
  mistakes: [mask, unique_rows]
  credit: 0.8
- name: only the first step
  always: close(result[:2], expected[:2])
  say: >
    Your first step is right, and a later one is not. Does every batch get its step, with its own
    size, from the newest weights?
