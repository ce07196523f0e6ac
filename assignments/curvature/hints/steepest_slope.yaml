- name: repeated rows
  problem: [value, raised]
  when: >
    "ZeroDivisionError" in raised or math.isnan(result)
  always: passed or len(np.unique(xs, axis=0)) < len(xs)
  say: Only repeated rows go wrong. Two rows may hold the same point, and then the ratio is 0/0.
  mistakes: [only_skips_itself]
  credit: 0.8
- name: zero over zero
  problem: [value, raised]
  when: >
    "ZeroDivisionError" in raised or math.isnan(result)
  say: Your answer is nan, or you divide by zero. Do you pair a row with itself?
  mistakes: [zero_over_zero]
- name: ignores p
  say: Your answer is the one for p = 2, whatever p is. Where does p enter the distance?
  mistakes: [ignores_p]
  credit: 0.55
- name: neighbouring rows
  say: >
    Your answer is the steepest slope from a row to the next. The steepest pair can lie anywhere in
    xs.
  mistakes: [neighbours_only]
  credit: 0.45
- name: from the first row
  say: >
    Your answer is the steepest slope from the first row. Do you try every pair, before you return?
  mistakes: [first_row_only]
  credit: 0.45
- name: skips the last row
  say: The last row never counts. Check the ranges of your loops.
  mistakes: [skips_the_last_row]
  credit: 0.65
- name: signed slopes
  say: Your answer counts only rises, or only falls. Do you keep the sign of the change in f?
  mistakes: [no_absolute_value, falls_only, rises_from_zero, falls_from_zero]
  credit: 0.65
- name: not the largest
  say: You return the last, the least or the mean of the slopes. The largest is wanted.
  mistakes: [last_pair, least_slope, mean_slope]
  credit: 0.5
- name: the infinity norm
  problem: [value, raised]
  always: passed or p == np.inf
  say: >
    Only p = inf goes wrong. That norm is the largest absolute value of an entry, and putting inf
    into the formula for other p does not give it.
  mistakes: [power_formula, signed_maximum]
  credit: 0.7
- name: norms swapped
  say: You use the norm for p = 1 where p is infinite, and the other way round.
  mistakes: [norms_swapped]
  credit: 0.6
- name: no square root
  say: Your Euclidean distance is squared.
  mistakes: [no_square_root]
  credit: 0.65
- name: distance squared
  say: You divide by the square of the distance. A slope is a change over a distance.
  mistakes: [squared_distance]
  credit: 0.5
- name: no distance
  say: You return the largest change in f. A slope is a change over a distance.
  mistakes: [largest_change]
  credit: 0.25
- name: rows that share an entry
  say: >
    Only rows that agree in some coordinate go wrong. Points are different as soon as any one entry
    differs.
  mistakes: [all_entries_differ]
  credit: 0.8
- name: not the steepest slope
  say: >
    Work out your ratio by hand for the two rows above. Is that pair tried, and is the largest kept?
