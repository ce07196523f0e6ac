# A hint that only lists mistakes goes to answers that return what one of them returns.
- name: uphill
  say: Each step has the right length but goes the opposite way. The gradient points uphill.
  mistakes: [ascent]
  credit: 0.35
- name: stale gradient
  say: Every step uses the gradient at x0. Each step needs it where that step starts.
  mistakes: [stale_gradient]
  credit: 0.4
- name: steps from elsewhere
  say: A step should start from the latest point, and eta should scale only the gradient.
  mistakes: [steps_from_x0, forgets_the_point, misplaced_bracket]
  credit: 0.4
- name: wrong step length
  say: Your steps have the wrong length. A move should be eta times as long as the gradient.
  mistakes: [normalised_step, unit_gradient, sign_of_the_gradient, no_eta, divides_by_eta]
  credit: 0.45
- name: shrinking steps
  say: Your first step is right, and the later ones are too short. Every step uses the same eta.
  mistakes: [decaying_step, eta_over_t]
  credit: 0.5
- name: final point only
  say: You return only the last point. Keep every iterate, one to a row.
  mistakes: [final_point_only]
  credit: 0.55
- name: rows share one array
  say: >
    Every row that you added is the last iterate. Are they all the same array? Storing an array does
    not copy it, so changing it in place later changes what you stored.
  mistakes: [aliased_rows, one_array_after_the_start, x0_again_and_again]
  credit: 0.6
- name: starts at the origin
  say: Your run starts at the origin. Is x0 put in row 0 before your loop?
  mistakes: [never_fills_row_0]
  credit: 0.6
- name: whole numbers
  say: Your rows have lost their fractions. Is your answer an integer array?
  mistakes: [integer_array]
  credit: 0.7
- name: the start twice
  say: Row 1 repeats the start, so every later row is one step behind. Store each point after its step.
  mistakes: [stores_before_stepping]
  credit: 0.7
- name: shifted by one
  say: Your rows start one step late. Row 0 is the start itself, before any step.
  mistakes: [shifted_by_one]
  credit: 0.7
- name: first row overwritten
  always: close(result[1:], expected[1:])
  say: Only row 0 is wrong. It should hold x0; is it filled in, and does a later step change it?
  mistakes: [aliased_first_row, row_0_left_zero]
  credit: 0.75
- name: last row unfinished
  always: close(result[:-1], expected[:-1])
  say: Only the last row is wrong. Count the turns of your loop, since T steps fill rows 1 to T.
  mistakes: [last_row_unfilled]
  credit: 0.7
- name: the start is missing
  say: Your rows are right, but the starting point is missing. T steps visit T + 1 points.
  mistakes: [omits_x0]
  credit: 0.75
- name: another shape
  say: Your numbers are right. Return them as one array, with a plain vector in each row.
  mistakes: [column_vectors, one_long_vector]
  credit: 0.8
- name: a pair
  problem: [type, shape]
  when: isinstance(result, tuple) and len(result) == 2
  say: You return two things. Only the array of iterates is wanted.
  mistakes: [returns_a_pair]
  credit: 0.8
- name: lost precision
  say: Your rows are nearly right, but have fewer digits than float64 holds. Do you use float32?
  mistakes: [float32]
  credit: 0.85

# These fail only some cases, so the tests give their points.
- name: no steps
  problem: [shape, budget, raised, type]
  always: passed or T == 0
  say: Only T = 0 goes wrong. It asks for no steps, and the answer is still an array of rows.
  mistakes: [t0_falsy_default]
- name: stops early
  problem: shape
  when: len(result) < T and close(result, expected[:len(result)])
  say: Your rows are right, but you stop early. Take all T steps, whatever the gradient does.
  mistakes: [stops_at_a_minimiser]
- name: freezes
  when: symptoms:stands_still_where_it_first_goes_wrong
  always: symptoms:passes_or_stands_still
  say: >
    You stop moving although the gradient is not zero. A gradient can be tiny, or have entries that
    cancel, and a step can raise f; take every step all the same.
  mistakes: [early_stop_padded, stop_on_gradient_sum, only_downhill]
- name: divides by a zero gradient
  when: np.isnan(result).any() and not trace.grad.values[0].any()
  say: The gradient is zero here, and your answer is nan. Do you divide by its norm?
  mistakes: [length_times_direction]
- name: one dimension only
  problem: [raised, shape]
  always: passed == (len(x0) == 1) or (expected == x0).all()
  say: Your code works only when d = 1. Take d from x0, and work with whole vectors.
  mistakes: [only_d1]
- name: two dimensions only
  problem: [raised, shape]
  always: passed == (len(x0) == 2) or T == 0
  say: Your code works only when d = 2. Take d from x0, and work with whole vectors.
  mistakes: [only_d2]
- name: clips
  say: You limit large numbers. Take each step as it is, however long.
  mistakes: [clips_iterates, clips_gradient]
- name: another rule
  say: >
    Redo the first wrong row by hand. It is the row before it, less eta times the gradient at that
    row, with nothing clipped, rescaled or left out.
