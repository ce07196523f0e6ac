- name: never subtracts
  say: Your answer is the sum of the values of f. Regret is how far each lies above f_star.
  mistakes: [never_subtracts]
  credit: 0.35
- name: no sum
  say: Your answer is the regret of a single point. Add up that of every row.
  mistakes: [largest_term, best_row_only, of_the_mean_point]
  credit: 0.3
- name: one end only
  say: >
    Only the first or the last row counts in your answer. Does your loop add to the total, and run
    to its end?
  mistakes: [first_row_only, last_row_only]
  credit: 0.45
- name: subtracts from the point
  say: You subtract f_star from the point. Take f of each row as it is, and only then subtract.
  mistakes: [misplaced_bracket]
  credit: 0.4
- name: squares
  say: You square each term. Regret is the plain difference.
  mistakes: [squares]
  credit: 0.45
- name: subtracts once
  say: You subtract f_star the wrong number of times. Each row is compared with it.
  mistakes: [subtracts_once, counts_columns]
  credit: 0.5
- name: wrong sign
  say: A sign is reversed. A row adds how far its value lies above f_star.
  mistakes: [wrong_sign, adds_f_star]
  credit: 0.6
- name: the mean
  say: This is the mean regret of a row. The total is wanted.
  mistakes: [average]
  credit: 0.6
- name: not summed
  say: You return the regret of each row. Add them up.
  mistakes: [not_summed]
  credit: 0.6
- name: skips a row
  when: len(trace.f) == len(np.unique(xs, axis=0)) - 1
  say: You leave out a row. All of them count, the first and the last too.
  mistakes: [skips_first_row, skips_last_row]
  credit: 0.7
- name: repeated rows
  say: Equal terms count only once in your answer. A row counts each time that it occurs.
  mistakes: [distinct_values]
- name: a number for a point
  problem: raised
  when: "'given a single number' in raised"
  say: >
    f was given a single number. It takes a whole row of xs, and f_star is already a value of f, not
    a point.
  mistakes: [f_of_f_star]
- name: other terms
  say: >
    Print the term that you add for each row, and what the total starts from. Each row adds its
    value of f less f_star, once, however small that is.
