- name: not one of the words
  problem: [value, type]
  when: result is not None and str(result) not in ("strict", "convex", "neither")
  say: Return one of "strict", "convex" and "neither", spelt just so.
  mistakes: [capital_letters, strictly_convex]
  credit: 0.85
- name: reversed
  say: >
    You take chords above f for chords below it, and the other way round. Which side should be
    larger?
  mistakes: [reversed_gap]
  credit: 0.5
- name: swapped weights
  say: >
    Your chords tilt the wrong way, unless lambda is 1/2. Does each value get the same weight as its
    point?
  mistakes: [swapped_weights]
  credit: 0.6
- name: never strict
  say: >
    You never answer "strict". A chord from a point to itself always touches f: do you pair a row
    with itself?
  mistakes: [pairs_a_row_with_itself]
  credit: 0.6
- name: counts the ends
  say: >
    You go wrong only where lams holds 0 or 1, at which every chord touches f. Do you leave those
    weights out?
  mistakes: [counts_the_ends]
  credit: 0.7
- name: counts repeated rows
  say: >
    You go wrong only where two rows are the same point. Do you compare points, or only positions?
  mistakes: [counts_repeated_rows]
  credit: 0.75
- name: counts every chord
  say: >
    You go wrong where lams holds 0 or 1, and where rows repeat. Those chords touch any f, and do
    not count.
  mistakes: [skips_nothing]
  credit: 0.6
- name: no room for rounding
  when: family == "affine"
  always: passed or expected == "convex"
  say: >
    You go wrong only where chords touch f, and rounding can tip those either way. Do you allow for
    that on both sides, for "neither" and for "strict"?
  mistakes: [no_tolerance, no_tolerance_for_strict]
  credit: 0.8
- name: tolerance on the wrong side
  say: >
    You take chords that touch f for chords below it. Check the sign of your tolerance, and whether
    you test with < or <=.
  mistakes: [tolerance_sign]
  credit: 0.65
- name: touching counts as above
  say: >
    You say "strict" where some chords touch f. Must every chord lie clearly above it, or only some?
  mistakes: [strict_if_any, never_convex]
  credit: 0.6
- name: tolerance too loose
  say: >
    You say that a chord touches f where the gap is small but real. Do you forgive far more than
    rounding can cause?
  mistakes: [loose_tolerance]
  credit: 0.8
- name: midpoints only
  say: Your verdicts are those for lambda = 1/2. Do you use the weights in lams?
  mistakes: [midpoints_only]
  credit: 0.5
- name: neighbouring rows
  say: You miss chords between rows that are not neighbours. Do you try every pair?
  mistakes: [neighbouring_rows, next_row_only]
  credit: 0.55
- name: one order
  say: Unless lambda is 1/2, the pairs (x, y) and (y, x) test different points. Do you try both?
  mistakes: [unordered_pairs]
  credit: 0.8
- name: stops at a touch
  say: >
    You miss a chord below f when another one touches it. Does one that touches settle your verdict
    too soon?
  mistakes: [returns_at_a_touch]
  credit: 0.7
- name: one chord decides
  say: >
    Your verdict is that of the first or the last chord alone. Does your loop return too soon, or
    forget what it has found?
  mistakes: [first_chord_decides, last_chord_decides]
  credit: 0.4
- name: shared entry
  say: You miss chords between rows that share an entry. Do you count those as different points?
  mistakes: [any_entry_equal]
  credit: 0.75
- name: a chord is missed
  when: expected == "neither" or result == "strict"
  say: >
    Work out the chord above by hand. Do your loops reach that pair and weight, and keep what they
    find?
