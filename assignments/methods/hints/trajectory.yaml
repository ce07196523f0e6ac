# For every function that returns a trajectory. A missing or extra end row is a slip of form, which
# needs no hint of its own.
- name: one gradient
  say: Every step uses the gradient at x0. Each step needs it where that step starts.
  mistakes: [stale_gradient]
  credit: 0.45
- name: final point only
  say: You return only the last point. Keep every iterate, one to a row.
  mistakes: [final_point_only]
  credit: 0.6
- name: every row the same
  say: >-
    Every row that you added is the last point. Does your list hold one array many times? -= and +=
    change an array in place, where x = x - ... makes a new one.
  mistakes: [one_array, one_array_after_the_start, x0_again_and_again]
  credit: 0.65
- name: starts at the origin
  say: Your run starts at the origin. Is x0 put in row 0 before your loop?
  mistakes: [never_fills_row_0]
  credit: 0.6
- name: the start twice
  say: Row 1 repeats the start, so every later row is one step behind. Store each point after its step.
  mistakes: [stores_before_stepping]
  credit: 0.7
- name: shifted by one
  say: Your rows start one step late. Row 0 is the start itself, before any step.
  mistakes: [shifted_by_one]
  credit: 0.7
- name: first row overwritten
  always: close(result[1:], expected[1:], atol=1e-7)
  say: Only row 0 is wrong. It should hold x0; is it filled in, and does a later step change it?
  mistakes: [aliased_first_row, row_0_left_zero]
  credit: 0.75
- name: last row unfinished
  say: Your last row is still zero. Count the turns of your loop, since T steps fill rows 1 to T.
  mistakes: [last_row_unfilled]
  credit: 0.7
