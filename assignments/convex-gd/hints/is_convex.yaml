# Random methods seldom agree case by case, so these hints have symptoms, most of them in the trace.
- name: never calls f
  always: trace.f.calls == 0
  say: >
    You answer without calling f, and its values are all that you have to go on. Does your loop run?
    After from numpy import *, all and any are NumPy's, which never run a generator.
  mistakes: [numpy_all_of_a_generator]
- name: outside the box
  when: symptoms:left_the_box
  say: >
    You asked f about points outside the box, where it may behave differently. Each coordinate has
    its own lo and hi, and a point between two others stays inside.
  mistakes: [first_bounds_only, ignores_the_box, no_width]
  credit: 0.55
- name: one dimension only
  problem: raised
  when: len(lo) > 1
  always: passed or len(lo) > 1
  say: This works only when d = 1. lo, hi and every point are vectors of d entries.
  mistakes: [only_d1]
- name: tests concavity
  always: symptoms:accepts_domes_and_rejects_bowls
  say: >
    You accept functions that bend down and reject those that bend up. Should f lie above its
    chords or below them, and which verdict follows from a bad chord?
  mistakes: [concavity, opposite]
  credit: 0.45
- name: accepts only affine
  when: not result
  always: result == (family in ("affine", "level"))
  say: >
    Only affine functions pass your test. Does it ask for equality? Jensen's inequality has one
    forbidden side.
  mistakes: [size_of_the_gap]
  credit: 0.35
- name: rejects every bowl
  when: not result
  always: not (result and expected) or family == "level"
  say: >
    You reject even convex functions that curve upwards clearly. Which side of the inequality should
    be larger, and does each value get the same weight as all the coordinates of its point?
  mistakes: [swapped_weights, weight_per_coordinate]
  credit: 0.55
- name: the same chord again
  when: result and len(trace.f) <= 6 and trace.f.calls > 60
  say: You called f many times, but at the same few points. Where do you draw, or seed?
  mistakes: [seed_in_loop]
  credit: 0.55
- name: corners only
  when: result
  always: symptoms:only_corners
  say: You only try the box's corners and points halfway between them. A dent can lie anywhere.
  mistakes: [corners_only]
  credit: 0.3
- name: stops at a good chord
  when: result and trace.f.calls < 750
  always: not expected or trace.f.calls <= 6
  say: >
    You say True after calling f at most six times on a convex function, and a few values cannot
    speak for the whole box. Do you return at the first test that passes, or look in one place only?
  mistakes: [return_in_loop, any_good_chord]
  credit: 0.45
- name: one line only
  when: symptoms:on_one_line
  always: passed or result
  say: All your points lie on one line. f can be convex along it and bend down across it.
  mistakes: [main_diagonal, one_number_a_point]
  credit: 0.55
- name: part of the box
  when: symptoms:missed_part_of_the_box
  always: passed or result
  say: Your points cover only part of the box. Each coordinate should range from lo to hi.
  mistakes: [middle_of_the_box]
  credit: 0.65
- name: too few points
  problem: [value, state]
  when: result and trace.f.calls < 750
  say: >
    You said True after fewer than 750 calls of f. As few as 1 chord in 20 may be bad, anywhere in
    the box; the task says how many to try.
  mistakes: [ten_draws]
  credit: 0.65
- name: symmetric points
  when: result
  always: symptoms:mirrored_in_the_centre
  say: >
    In each coordinate your points are symmetric about the centre of the box, as random ones would
    not be. Do all your chords pass through the centre, or lie on a grid?
  mistakes: [through_the_centre]
  credit: 0.4
- name: always True
  always: result
  say: >
    You return True for every function, after plenty of points. Print both sides of your inequality
    for this f. Can they differ, is your weight strictly between 0 and 1, and does a bad chord reach
    the return?
- name: no room for rounding
  when: not result
  always: passed or family in ("affine", "level")
  say: >
    You reject only affine functions. There both sides of the inequality are equal, and
    rounding can tip them either way. Check your tolerance's size and sign, and that you compute in
    float64.
  mistakes: [no_tolerance, tol_1e_15, tolerance_sign, signed_relative_tolerance, float32_points]
  credit: 0.75
- name: small violations
  when: family in ("shallow", "raised", "faint")
  always: passed or family in ("shallow", "raised", "faint")
  say: >
    Only small or rare violations slip through. One bad chord settles it, however many are good. Do
    you forgive far more than rounding can cause, and are both ends drawn freely from the whole box?
  mistakes: [loose_tolerance, loose_relative_tolerance, forgives_a_few, one_end_fixed]
  credit: 0.7
- name: axes only
  when: symptoms:passed_a_saddle_along_the_axes
  always: passed or family in ("saddle", "inner saddle", "faint")
  say: This f is straight along each axis, and bends down diagonally. Can your chords point any way?
  mistakes: [along_the_axes]
  credit: 0.45
- name: another inequality
  say: Your verdicts follow another inequality. Do you compare f with the chord's own height?
  mistakes: [quasiconvex, no_half]
  credit: 0.35
- name: a bad chord goes unnoticed
  when: result
  say: >
    You tried plenty of points, enough to meet a bad chord. Is your comparison with the chord's own
    height, can a chord lie anywhere in the box and point any way, and does one bad chord settle it,
    whatever the others show?
  mistakes: [flag_overwritten]
  credit: 0.4
- name: a good chord is rejected
  when: not result
  say: >
    No chord of this f is bad, so print the one that you reject. Does the point between the ends use
    one weight for all its coordinates, do the two values get the same weights as their points, and
    does your tolerance forgive rounding, in float64?
