- name: the root is ignored
  say: Your T grows too slowly as eps falls. The bound falls like the root of 1/T; how is a root undone?
  mistakes: [no_square, root_for_square]
  credit: 0.3
- name: upside down
  say: Your T falls as eps falls, but a smaller error takes more steps. Which way up is your fraction?
  mistakes: [upside_down]
  credit: 0.3
- name: partly squared
  say: You square some of L, B and eps, and not the others. Check your brackets.
  mistakes: [eps_not_squared, only_eps_squared, l_not_squared]
  credit: 0.5
- name: not whole
  problem: type
  when: isinstance(result, float) and math.isfinite(result)
  say: A number of steps is whole. Which way must you round so that the bound still holds?
  mistakes: [not_rounded]
  credit: 0.55
- name: rounds too soon
  say: Your answers are always perfect squares, and too large. Do you round before you square?
  mistakes: [ceil_before_square]
  credit: 0.6
- name: one too few
  always: result in (expected, expected - 1)
  say: >
    Your T is one too small: there the bound is still above eps, or T is not yet 1. Which way must
    you round, and what is the least T allowed?
  mistakes: [truncates, truncates_to_zero, rounds_to_nearest, rounds_to_zero, rounds_before_ceil]
  credit: 0.65
- name: one too many
  always: result in (expected, expected + 1)
  say: One step fewer already meets the bound. Equality is allowed, and T should be the smallest.
  mistakes: [floor_plus_one, ceil_plus_one]
  credit: 0.7
- name: not the smallest T
  say: >
    Put your T and the expected one into the guarantee, and compare with eps. Does whatever you do
    to one factor, as you solve for T, happen to all three?
