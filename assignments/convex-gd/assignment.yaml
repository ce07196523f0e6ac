grader: 1
title: Convexity and gradient descent
seed: 1
introduction: |
  Vectors are float64 NumPy arrays of shape `(d,)`, also when $d = 1$, and norms are Euclidean.
  `f(x)` takes one vector and returns a float. `grad(x)` returns a new vector: at a kink it is a
  subgradient, and at a minimiser it may be zero. No function may modify its arguments.

  Arguments are passed by position. You may return a NumPy bool, 0 or 1 for a bool, a NumPy
  scalar for a number, and nested lists for an array; `f` and `grad` take lists too. NumPy's
  warnings are not failures.

  *Close* means that every entry is within $10^{-7} \max(1, m)$ of the expected one, where $m$ is
  the size of the largest expected entry. A budget counts different points: asking again at the
  same point is free.

functions:
  is_psd:
    signature: "(H: Matrix) -> bool"
    prompt: >
      Return whether the symmetric matrix $H$ is positive semidefinite: whether all of its
      eigenvalues are at least 0.
    promises: >
      $H$ has 1 to 8 rows, is exactly symmetric, and has entries of size at most 1000. It may be
      singular or zero. If it is not PSD, it has an eigenvalue of at most $-10^{-3} \max(1, s)$,
      where $s$ is the size of its largest. You must allow for rounding: any tolerance on the
      eigenvalues from $10^{-10}$ to $10^{-4}$ is right, and so is any from $10^{-14} s$ to
      $10^{-4} s$. Floating-point determinants carry no guarantee.
    erratum: The eigenvalue test needs a symmetric matrix. Every case here is one.
    reference: reference.convexity:is_psd
    require:
      - len(H) <= 8 and abs(H).max() <= 1e3 and (H == H.T).all()
      - exactly_psd(H) if answer else clearly_not_psd(H)
    tests:
      - name: clear cases
        points: 4
        public: 1
        hidden: 2
        cases:
          - H: [[2, -1], [-1, 2]]
            answer: true
            family: definite
            because: v'Hv is v1^2 + v2^2 + (v1 - v2)^2, a sum of squares.
          - H: [[2, 0], [0, -1]]
            answer: false
            family: one negative
            because: v = [0, 1] gives v'Hv = -1, which is negative.
          - H: [[1, 2], [2, 1]]
            answer: false
            family: positive entries
            because: v = [1, -1] gives v'Hv = -2, which is negative.
          - H: [[1, 2, 2], [2, 1, 2], [2, 2, 1]]
            answer: false
            family: two negative
            because: v = [1, -1, 0] gives v'Hv = -2, which is negative.
        given:
          - {psd_matrices: {d: 1}, hidden: 1}
          - {psd_matrices: {d: [2, 3], size: [5, 60]}, where: H.min() < 0 and family == "definite"}
          - psd_matrices: {d: [4, 8]}
          - {indefinite_matrices: {kind: one negative, d: 1}, hidden: 1}
          - indefinite_matrices: {kind: one negative, d: [2, 6], size: [4, 60]}
          - indefinite_matrices: {kind: two negative, d: [2, 5], size: [4, 60]}
          - indefinite_matrices: {kind: positive entries, d: [2, 5], size: [4, 60]}
      - name: singular matrices
        points: 4
        public: 1
        hidden: 2
        cases:
          - H: [[0, 1], [1, 0]]
            answer: false
            family: zero pivot
            because: v = [1, -1] gives v'Hv = -2, which is negative.
          - H: [[1, 1, 0], [1, 1, 1], [0, 1, 1]]
            answer: false
            family: zero pivot
            because: v = [1, -2, 1] gives v'Hv = -2, which is negative.
        given:
          - {psd_matrices: {d: [2, 4], rank: 0}, hidden: 1}
          - {psd_matrices: {d: [3, 4], rank: 1, size: [10, 100]}, public: 2}
          - {psd_matrices: {d: 8, rank: 3, size: [500, 1000]}, public: 2, hidden: 4}
          - {psd_matrices: {d: [5, 8], rank: 2, size: [500, 1000], largest: 100000}, hidden: 3}
          - {psd_matrices: {d: [5, 8], rank: [2, 4], size: [0.001, 1]}, public: 0}
          - indefinite_matrices: {kind: zero corner, d: [2, 5], size: [2, 60]}
      - name: near misses
        points: 4
        public: 1
        hidden: 2
        given:
          - psd_matrices: {d: [2, 8], size: [0.001, 0.1]}
          - indefinite_matrices: {kind: barely, d: [2, 4], size: [0.2, 0.5]}
          - indefinite_matrices: {kind: barely, d: [5, 8], size: [100, 900]}
          - indefinite_matrices: {kind: small blocks pass, d: [3, 4], size: [4, 60]}
          - {indefinite_matrices: {kind: small blocks pass, d: 8}, hidden: 1}
    hints:
      - name: always True
        always: result
        say: >
          You return True for every matrix. Print what you compare: can it ever be negative, and
          does the comparison come before or after you reduce it to one value?
        mistakes: [misplaced_bracket]
      - name: always False
        always: not result
        say: >
          You return False for every matrix, even one whose eigenvalues are all positive. Print what
          you compare, and follow the path to each return.
      - name: reversed
        always: result != expected or family == "singular"
        say: Your answers are the opposite of the right ones. Check which way you compare.
      - name: signs of the entries
        always: result == (H >= 0).all() or result == (H > 0).all()
        say: >
          Your answer follows the signs of the entries. PSD is about the sign of v'Hv, which
          positive entries neither need nor ensure.
        mistakes: [entries_nonnegative]
      - name: diagonal only
        always: result == (np.diag(H) >= 0).all() or not np.diag(H).all()
        say: Your answer follows the diagonal alone. The other entries can make v'Hv negative too.
        mistakes: [diagonal_only]
      - name: determinant
        when: result and family == "two negative" and len(H) > 2
        always: symptoms:rejects_negative_determinants
        say: >
          You accept an H whose determinant is positive only because two negative eigenvalues hide
          in the product. Each eigenvalue needs its own test.
        mistakes: [determinant, determinant_and_trace]
      - name: the zero matrix
        problem: [value, raised]
        always: passed or not H.any()
        say: Only the zero matrix goes wrong, and it is PSD. Do you divide by, or scale with, its size?
        mistakes: [normalise_zero_matrix]
      - name: one by one
        problem: raised
        always: passed or len(H) == 1
        say: Only 1 by 1 matrices go wrong. They still have two axes, and no second row.
        mistakes: [squeeze_d1]
      - name: zero eigenvalues
        when: family == "singular"
        always: passed or family == "singular"
        say: >
          Only singular matrices go wrong. An eigenvalue of 0 is allowed, and in float64 it can
          come out slightly negative. Compare what you allow with the handout's range.
        mistakes: [no_tolerance, cholesky_plain, float32, tol_machine_eps]
      - name: tolerance too loose
        when: family == "barely"
        always: passed or family == "barely"
        say: >
          Only small negative eigenvalues slip through. Do you forgive more than rounding can
          cause, or try directions, which can miss the few bad ones?
        mistakes: [round_two_places]
      - name: leading minors
        when: result and family == "zero corner"
        always: passed or family in ("zero corner", "singular", "barely")
        say: >
          H starts with a row of zeros, so all its leading minors are 0, and they say nothing about
          the rest. Does your test see past a zero?
        mistakes: [leading_minors]
      - name: a zero pivot
        when: result and family == "zero pivot"
        always: passed or family == "zero pivot"
        say: >
          Elimination meets a zero on this H's diagonal. If you skip it: what must the rest of that
          row be, for H to be PSD?
        mistakes: [skips_zero_pivots]
      - name: a negative direction is missed
        when: result
        say: >
          Every direction v must give v'Hv >= 0. Try your test on the v above: looking at some of
          the eigenvalues, blocks or directions is not enough.
      - name: asks too much
        when: not result and family == "definite"
        say: >
          This H has only positive eigenvalues, so your test asks for more than PSD does. Print the
          numbers that you compare: are they its eigenvalues, and is 0 the threshold?
        mistakes: [diagonal_dominance]
      - name: eigenvalues and eigenvectors
        problem: raised
        when: any(text in raised for text in ('EigResult', 'EighResult', "'tuple'", 'inhomogeneous'))
        say: >
          eig and eigh return a pair: the eigenvalues and the eigenvectors. Only the first is
          wanted.
        mistakes: [eigh_pair]
      - name: a factorisation fails
        problem: raised
        when: raised.startswith('LinAlgError') and ('definite' in raised or 'Singular' in raised)
        say: >
          The factorisation raises an error on matrices that it cannot handle, and these are among
          the cases. What does that error tell you about H?

  is_convex:
    signature: "(f, lo: Vector, hi: Vector) -> bool"
    prompt: >
      Return whether `f` is convex on the box $lo \le x \le hi$, by trying Jensen's inequality
      on random chords.
    promises: >
      $1 \le d \le 4$. The box lies within $[-10, 10]^d$, and its sides are at least 0.1. On it,
      `f` is continuous and at most 1000 in size; let $M$ be that size, or 1 if that is more. `f`
      may have kinks or be affine, and more than $10^{-6}$ outside the box it may be anything. If
      it is not convex, at least 5% of uniform random chords break the inequality by more than
      $10^{-3} M$, with a uniform weight and with the weight 1/2. So 500 chords are enough; fewer,
      or a grid, carry no guarantee. You must allow for rounding: any tolerance from $10^{-10}$ to
      $10^{-4}$ is right.
    reference: reference.convexity:is_convex
    budget: {f: 50000}
    plot: chord
    require:
      - len(lo) <= 4 and max(abs(lo).max(), abs(hi).max()) <= 10 and (hi - lo).min() >= 0.1
      - size_on_box(f, lo, hi) <= 1e3
      - chord_gaps(f, lo, hi).max() < 1e-11 if answer else violation_rate(f, lo, hi) >= 0.056
    tests:
      - name: curved functions
        points: 6
        public: 1
        hidden: 1
        given:
          - strategies:small_parabola: {convex: true}
            hidden: 0
          - strategies:small_parabola: {convex: false}
            hidden: 0
          - {convex_functions: {kind: smooth, d: [3, 4]}, public: 0}
          - nonconvex_functions: {kind: concave, d: 3}
            where: witness[0, -1] != witness[1, -1]
            hidden: 0
          - {nonconvex_functions: {kind: double well, d: 1}, hidden: 0}
          - {nonconvex_functions: {kind: off centre, d: 1}, hidden: 0}
          - nonconvex_functions: {kind: monotone}
          - {nonconvex_functions: {kind: saddle, d: 2}, hidden: 0}
          - {nonconvex_functions: {kind: [saddle, inner saddle], d: [3, 4]}, public: 0, hidden: 3}
      - name: flat pieces and kinks
        points: 6
        public: 1
        hidden: 1
        given:
          - convex_functions: {kind: affine, d: [3, 4]}
            where: chord_gaps(f, lo, hi).max(axis=1).min() > 2e-14 and f(lo) * f(hi) < -100
            hidden: 0
          - {convex_functions: {kind: kinked, d: 2}, public: 0}
          - nonconvex_functions: {kind: concave kink}
          - nonconvex_functions: {kind: shallow, d: [1, 2]}
          - nonconvex_functions: {kind: raised, d: [1, 2]}
      - name: the whole box
        points: 6
        public: 1
        hidden: 1
        given:
          - {convex_functions: {kind: only on the box, d: 2}, hidden: 0}
          - {convex_functions: {kind: only on the box, d: 4}, public: 0}
          - nonconvex_functions: {kind: only on the box, d: [1, 3]}
          - {faintly_nonconvex_functions: {kind: low rim}, public: 2}
          - {faintly_nonconvex_functions: {kind: high rim}, public: 2}
          - faintly_nonconvex_functions: {}
            where: violation_rate(f, lo, hi) <= 0.075
            public: 6
            hidden: 4
    hints:
      - name: never calls f
        always: trace.f.calls == 0
        say: You answer without calling f. Its values are all that you have to go on.
      - name: outside the box
        when: symptoms:left_the_box
        say: >
          You asked f about points outside the box, where it may behave differently. Each
          coordinate has its own lo and hi, and a point between two others stays inside.
        mistakes: [first_bounds_only, ignores_the_box]
      - name: one dimension only
        problem: raised
        always: passed or len(lo) > 1
        when: len(lo) > 1
        say: This works only when d = 1. lo, hi and every point are vectors of d entries.
        mistakes: [only_d1]
      - name: tests concavity
        always: result == (family == "concave") or family not in ("concave", "smooth")
        say: >
          You accept functions that bend down and reject those that bend up. Should f lie above its
          chords, or below them?
        mistakes: [concavity]
      - name: accepts only affine
        when: not result
        always: result == (family == "affine")
        say: >
          Only affine functions pass your test, so it asks for equality. Jensen's inequality has one
          forbidden side.
        mistakes: [size_of_the_gap]
      - name: reversed
        always: result != expected or not result
        when: not result and family != "affine"
        say: >
          You call every function non-convex, even a curved bowl. Which side of the inequality
          should be larger, and does each value get the same weight as its point?
        mistakes: [swapped_weights]
      - name: the same chord again
        when: result and len(trace.f) <= 6 and trace.f.calls > 60
        say: You called f many times, but at the same few points. Where do you draw, or seed?
        mistakes: [seed_in_loop]
      - name: corners only
        when: result
        always: symptoms:only_corners
        say: You only try the box's corners and points halfway between them. A dent can lie anywhere.
        mistakes: [corners_only]
      - name: one chord only
        when: result and trace.f.calls <= 6
        say: >
          You said True after a single chord. One bad chord proves that f is not convex; what does
          one good chord prove?
        mistakes: [return_in_loop]
      - name: one line only
        when: symptoms:on_one_line
        always: passed or result
        say: All your points lie on one line. f can be convex along it and bend down across it.
        mistakes: [main_diagonal]
      - name: part of the box
        when: symptoms:missed_part_of_the_box
        always: passed or result
        say: Your points cover only part of the box. Each coordinate should range from lo to hi.
        mistakes: [middle_of_the_box]
      - name: too few chords
        problem: [value, state]
        when: result and trace.f.calls < 750
        say: You tried too few chords. As few as 1 in 20 may be bad; the handout says how many suffice.
        mistakes: [ten_draws]
      - name: chords through the centre
        when: result and trace.f.calls >= 750
        always: symptoms:mirrored_in_the_centre
        say: Your chords all pass through the centre of the box. Draw each end on its own.
        mistakes: [through_the_centre]
      - name: always True
        when: trace.f.calls >= 750
        always: result
        say: >
          You return True for every function, after plenty of points. Print both sides of your
          inequality for this f. Can they differ, is your weight strictly between 0 and 1, and does
          a bad chord reach the return?
      - name: no room for rounding
        when: family in ("affine", "kinked") and not result
        always: passed or family in ("affine", "kinked")
        say: >
          Where f is flat, both sides of the inequality are equal, and rounding can tip them either
          way. Check your tolerance's size and sign, and that you compute in float64.
        mistakes: [no_tolerance, tol_1e_15, tolerance_sign, signed_relative_tolerance, float32_points]
      - name: tolerance too loose
        when: family in ("shallow", "raised")
        always: passed or family in ("shallow", "raised", "faint")
        say: Only small violations slip through. You forgive far more than rounding can cause.
        mistakes: [loose_tolerance, loose_relative_tolerance]
      - name: axes only
        when: symptoms:passed_a_saddle_along_the_axes
        always: passed or family in ("saddle", "faint")
        say: This f is straight along each axis, and bends down diagonally. Can your chords point any way?
        mistakes: [along_the_axes]
      - name: a bad chord goes unnoticed
        when: result and trace.f.calls >= 750 and family not in ("faint", "inner saddle")
        say: >
          You tried plenty of points, and many chords expose this f. Is your comparison with the
          chord's own height, can a chord lie anywhere in the box and point any way, and does one
          bad chord settle it, whatever the others show?
        mistakes: [quasiconvex, flag_overwritten, first_bounds_only]
      - name: a rare bad chord is forgiven
        when: result and family == "faint" and trace.f.calls >= 750
        always: passed or family in ("faint", "inner saddle")
        say: >
          Few chords expose this f, but you tried enough points to meet some. One bad chord settles
          it, however many are good. Are both ends drawn freely from the whole box?
        mistakes: [forgives_a_few, one_end_fixed, flag_overwritten]
      - name: a good chord is rejected
        when: not result and family != "affine"
        say: >
          No chord of this f is bad, so print the one that you reject. Does the point between the
          ends use one weight for all its coordinates, do the two values get the same weights as
          their points, and does your tolerance forgive a tie?
        mistakes: [weight_per_coordinate, tolerance_sign]

  gd:
    signature: "(grad, x0: Vector, eta: float, T: int) -> Trajectory"
    prompt: >
      Take $T$ steps of gradient descent, $x_{t+1} = x_t - \eta \nabla f(x_t)$. Return the array
      of shape `(T + 1, d)` whose rows are $x_0, \dots, x_T$.
    promises: >
      $0 \le T \le 200$, $1 \le d \le 8$ and $\eta > 0$. The iterates stay below $10^6$, and
      rounding does not grow along the way. Your answer must be close.
    erratum: A step need not lower $f$. At a kink, or with a long step, it may rise; take it anyway.
    reference: reference.descent:gd
    budget: {grad: T + 1}
    plot: path
    require:
      - T <= 200 and len(x0) <= 8 and eta > 0
      - "stable_run(lambda x, t: x - eta * grad(x), x0, T)"
    tests:
      - name: a few steps
        points: 6
        public: 1
        hidden: 1
        given:
          - strategies:small_run: {}
            hidden: 0
          - {descent_runs: {kind: bowl, d: 1, T: [2, 3]}, public: 0}
          - descent_runs: {kind: bowl, d: 2, T: [3, 5]}
          - descent_runs: {kind: quadratic, d: [3, 4], T: [1, 4]}
      - name: long runs
        points: 7
        public: 1
        hidden: 1
        given:
          - descent_runs: {kind: [smooth, wavy], d: [2, 3], T: [20, 60]}
          - descent_runs: {kind: kinked, d: [1, 2], T: [10, 30]}
          - {descent_runs: {kind: bowl, d: 2, T: 200}, where: eta >= 0.08, hidden: 0}
          - {descent_runs: {kind: quadratic, d: 8, T: [100, 200]}, public: 0}
      - name: edge cases
        points: 5
        public: 1
        hidden: 1
        given:
          - descent_runs: {kind: bowl, d: [1, 3], T: 0}
          - descent_runs: {kind: at the minimiser, d: [1, 3], T: [2, 5]}
          - descent_runs: {kind: flat, d: [1, 3], T: [3, 6]}
          - descent_runs: {kind: steep, d: [1, 3], T: [3, 6]}
          - descent_runs: {kind: overshooting, d: [1, 2], T: [3, 8]}
          - descent_runs: {kind: cancelling, d: 2, T: [2, 5]}
          - descent_runs: {kind: far, d: [2, 3], T: [3, 6]}
    hints:
      - name: final point only
        problem: shape
        always: close(result, expected[-1])
        say: You return only the last point. Keep every iterate, one to a row.
        mistakes: [final_point_only]
      - name: the start is missing
        problem: shape
        always: T == 0 or close(result, expected[1:])
        say: Your rows are right, but the starting point is missing. T steps visit T + 1 points.
        mistakes: [omits_x0]
      - name: one row short
        problem: shape
        always: T == 0 or close(result, expected[:-1])
        say: Your rows are right, but the last one is missing. T steps visit T + 1 points.
      - name: one row too many
        problem: shape
        always: len(result) == T + 2
        say: You return one row too many. T steps visit T + 1 points, the start included.
      - name: transposed
        problem: [shape, value]
        always: close(np.transpose(result), expected)
        say: Your iterates are columns. Each should be a row.
      - name: flattened
        problem: shape
        when: close(result, expected.ravel()) and T > 0
        say: Your numbers are right, but in one long vector. Each iterate should be a row.
      - name: no steps
        problem: [shape, budget, raised, type]
        always: passed or T == 0
        say: Only T = 0 goes wrong. It asks for no steps, and the answer is still an array of rows.
        mistakes: [t0_falsy_default]
      - name: stops early
        problem: shape
        when: close(result, expected[:len(result)])
        say: Your rows are right, but you stop early. Take all T steps, whatever the gradient does.
      - name: an extra axis
        problem: shape
        when: np.ndim(result) > 2 and close(np.ravel(result), expected.ravel())
        say: >
          Your numbers are right, but the array has an axis too many. Each row should be a plain
          vector of shape (d,).
      - name: one dimension only
        problem: [raised, shape, value]
        always: passed == (len(x0) == 1) or T == 0 or family == "at the minimiser"
        say: Your code works only when d = 1. Take d from x0, and work with whole vectors.
      - name: two dimensions only
        problem: [raised, shape]
        always: passed == (len(x0) == 2) or T == 0
        say: Your code works only when d = 2. Take d from x0, and work with whole vectors.
        mistakes: [only_d2]
      - name: rows share one array
        when: T > 0
        always: close(result[1:], np.tile(expected[-1], (T, 1)))
        say: >
          Every row that you added is the last iterate: they are all the same array. Storing an
          array does not copy it, so changing it in place later changes what you stored.
        mistakes: [aliased_rows]
      - name: first row overwritten
        always: close(result[1:], expected[1:])
        say: Only row 0 is wrong. It should hold x0; is it filled in, and does a later step change it?
        mistakes: [aliased_first_row]
      - name: last row unfinished
        always: close(result[:-1], expected[:-1])
        say: >
          Only the last row is wrong. Count the turns of your loop: T steps fill rows 1 to T.
        mistakes: [last_row_unfilled]
      - name: the start twice
        when: T > 1
        always: close(result[1:], expected[:-1])
        say: >
          Row 1 repeats the start, so every later row is one step behind. Store each point after its
          step.
        mistakes: [stores_before_stepping]
      - name: shifted by one
        always: close(result[:-1], expected[1:])
        when: T > 0 or not close(result[0], x0)
        say: Your rows start one step late. Row 0 is the start itself, before any step.
        mistakes: [shifted_by_one]
      - name: uphill
        always: T == 0 or close(result[1] - x0, x0 - expected[1], atol=1e-9)
        say: Your first step has the right length but goes the opposite way. The gradient points uphill.
        mistakes: [ascent]
      - name: stale gradient
        always: len(trace.grad) <= 1
        when: trace.grad.calls > 0
        say: You only ever ask for the gradient at one point. Each step needs it where that step starts.
        mistakes: [stale_gradient]
      - name: lost precision
        always: close(result, expected, rtol=1e-3, atol=1e-3)
        when: (result == result.astype(np.float32)).all() or (result == result.round(6)).all()
        say: Your rows are nearly right, but rounded. Keep them in float64 throughout.
        mistakes: [float32]
      - name: whole numbers
        always: (result == result.round()).all()
        say: Every entry of your answer is a whole number. An integer array drops the fractions.
      - name: freezes
        when: symptoms:stands_still_from_some_row
        always: symptoms:passes_or_stands_still
        say: >
          You stop moving although the gradient is not zero. A gradient can be tiny, or have
          entries that cancel, and a step can raise f; take every step all the same.
        mistakes: [early_stop_padded, stop_on_gradient_sum]
      - name: wrong step length
        when: symptoms:first_step_along_the_right_line
        always: symptoms:first_step_right_but_for_length
        say: >
          Your first step points the right way but has the wrong length. It should depend on eta
          and on the gradient's size, and on nothing else.
        mistakes: [normalised_step]
      - name: the rule changes
        always: close(result[:2], expected[:2])
        when: not close(result[2], expected[2])
        say: >
          Your first step is right and your second is not. Each step starts from the latest point,
          and uses the same eta and only the gradient at that point.
        mistakes: [decaying_step, steps_from_x0]
      - name: divides by a zero gradient
        when: np.isnan(result).any() and not trace.grad.values[0].any()
        say: The gradient is zero here, and your answer is nan. A step needs no division.
      - name: another start
        when: not close(result[0], x0)
        say: >
          Row 0 is not x0, and the later rows follow from it. Put the start there before your loop.
        mistakes: [never_fills_row_0]
      - name: another rule
        say: >
          Redo the first wrong row by hand. It is the row before it, less eta times the gradient at
          that row, with nothing clipped, rescaled or left out.
        mistakes: [clips_iterates]

  step_size:
    signature: "(B: float, L: float, T: int) -> float"
    prompt: Return the fixed step $\eta$ that makes `regret_bound(B, L, eta, T)` smallest.
    promises: $B, L > 0$ and $T \ge 1$. The relative error may be $10^{-9}$.
    erratum: The lecture's formula for this step has a misprint. Derive the step yourself.
    reference: reference.rates:step_size
    expect: {reference: {rtol: 1e-9}}
    tests:
      - name: the formula
        points: 8
        given:
          - {B: {int: [2, 9]}, L: {int: [2, 9]}, T: {choice: [9, 16, 25, 100]}, where: B != L, hidden: 0}
          - {B: {float: [0.01, 100]}, L: {float: [0.01, 100]}, T: {int: [2, 10000]}, public: 4}
          - {B: {float: [0.01, 100]}, L: {float: [0.01, 100]}, T: 1, public: 1, hidden: 1}
          - {B: {float: [1e-5, 1e-3]}, L: {float: [100, 1e4]}, T: {int: [10000, 10000000]}, public: 1}
    hints:
      - name: the lecture's misprint
        always: close(result * L * T, B)
        say: >
          This is the step as the lecture prints it, which is a misprint. Set the derivative of the
          regret bound to zero, and solve for eta.
        mistakes: [lecture_misprint]
      - name: grows with T
        always: close(result, expected * T)
        say: Your step grows with T, and it should shrink. Check your brackets, since a / b * c multiplies by c.
        mistakes: [precedence]
      - name: T off by one
        problem: [value, raised]
        always: T == 1 or any(close((expected / result) ** 2 * T, T + k, atol=1e-3) for k in (1, -1))
        say: Your step is the best one for a run one step longer or shorter. T counts steps, not iterates.
        mistakes: [t_plus_one]
      - name: squared
        always: close(result, expected**2)
        say: You return the square of the step. Finish solving for eta.
      - name: B and L swapped
        always: close(result * B**2, expected * L**2)
        say: B and L have changed places. Should a steeper function get a longer step, or a shorter one?
      - name: rounded
        always: close(result, expected, atol=0.006)
        say: Your step is right but for rounding. Return it with all its digits.
      - name: rounded down
        always: result == expected // 1
        say: Your step has lost its fraction. // and int round down; / does not.
      - name: a constant factor
        always: symptoms:off_by_a_constant
        say: >
          Your step is off by a constant factor. Both terms of the regret bound have a 2; follow
          each through the derivative.
      - name: the power of T
        always: symptoms:off_by_a_power_of_t
        say: >
          The other two arguments enter rightly, but T has the wrong power. Check the root and your
          brackets: ** binds before /, and a / b * c multiplies by c.
        mistakes: [half_for_root]
      - name: the power of B
        always: symptoms:off_by_a_power_of_b
        say: >
          The other two arguments enter rightly, but B has the wrong power. Check the root and your
          brackets: ** binds before /, and a / b * c multiplies by c.
      - name: the power of L
        always: symptoms:off_by_a_power_of_l
        say: >
          The other two arguments enter rightly, but L has the wrong power. Check the root and your
          brackets: ** binds before /, and a / b * c multiplies by c.
      - name: not the minimiser
        say: >
          Put your step and the expected one into the regret bound, and compare. The best step is
          where the bound's derivative in eta is zero; check the power of each of B, L and T.

  iterations_needed:
    signature: "(B: float, L: float, eps: float) -> int"
    prompt: Return the smallest whole $T \ge 1$ with $LB/\sqrt{T} \le \varepsilon$.
    promises: >
      The answer is at most 100,000, and $\varepsilon$ may exceed $LB$. Rounding cannot change
      it: the $T$ that gives equality is at least 0.01 from every whole number, or else $B$, $L$
      and $\varepsilon$ are all powers of two. A float with a whole value is accepted.
    erratum: The lecture's count need not be a whole number. Yours must be, and must meet the bound.
    reference: reference.rates:iterations_needed
    require:
      - (L * B / eps) ** 2 <= 1e5
      - >
        0.01 <= (L * B / eps) ** 2 % 1 <= 0.99 or all(math.frexp(v)[0] == 0.5 for v in (B, L, eps))
    tests:
      - name: rounding up
        points: 5
        public: 2
        hidden: 4
        given:
          - {B: {int: [2, 5]}, L: {int: [2, 5]}, eps: {float: [0.3, 3]}, where: (L * B / eps) ** 2 % 1 < 0.4}
          - {B: {float: [0.1, 20]}, L: {float: [0.1, 20]}, eps: {float: [0.01, 1]}}
          - {B: {float: [5, 15]}, L: {float: [5, 15]}, eps: {float: [0.3, 0.5]}, public: 1}
      - name: edge cases
        points: 3
        public: 2
        hidden: 3
        given:
          - {B: {choice: [1, 2, 4]}, L: {choice: [2, 0.5, 8]}, eps: {choice: [0.5, 0.25, 0.125]}}
          - {B: {float: [0.5, 1]}, L: {float: [0.5, 1]}, eps: {float: [1.5, 4]}}
          - {B: 2, L: 4, eps: 8, hidden: 0, public: 1}
          - {B: 2.003, L: 3, eps: 3, hidden: 0, public: 1}
          - {B: 1.997, L: 3, eps: 3, hidden: 0, public: 1}
    hints:
      - name: not whole
        problem: type
        when: isinstance(result, float) and math.isfinite(result)
        say: A number of steps is whole. Which way must you round so that the bound still holds?
      - name: never counts up
        always: result == 1 or expected == 1
        say: >
          You return 1 whenever more steps are needed. If you search for T, go on while the bound is
          still above eps; if you solve for it, check which way up your fraction is.
      - name: rounds down
        always: result in (expected, expected - 1)
        say: One step short, the bound is still above eps. Which way must you round?
        mistakes: [truncates, rounds_to_nearest, rounds_before_ceil]
      - name: one too many
        always: result in (expected, expected + 1)
        say: One step fewer already meets the bound. Equality is allowed, and T should be the smallest.
        mistakes: [floor_plus_one]
      - name: rounds too soon
        always: result >= expected and math.isqrt(result) ** 2 == result and (sqrt(result) - 1) ** 2 < expected
        say: Your answers are always perfect squares, and too large. Round once, at the very end.
        mistakes: [ceil_before_square]
      - name: the root is ignored
        always: abs(result - L * B / eps) <= 1
        say: Your T would do if the bound fell like 1/T. It falls like the root of that.
        mistakes: [no_square]
      - name: not the smallest T
        say: >
          Put your T and the expected one into L * B / sqrt(T), and compare with eps. When you
          solve for T, whatever you do to one factor must be done to all three.

  regret:
    signature: "(f, xs: Matrix, f_star: float) -> float"
    prompt: Return the total regret of the rows $x$ of `xs`, which is $\sum_x (f(x) - f^*)$.
    promises: "`xs` has shape `(n, d)` with $n \\ge 1$, and every row counts. Your answer must be close."
    erratum: The lecture's sum lacks brackets. $f^*$ is subtracted from every term.
    reference: reference.rates:regret
    tests:
      - name: the sum
        points: 8
        public: 1
        hidden: 2
        given:
          - strategies:small_path: {}
            hidden: 0
          - visited_points: {d: 1, n: [2, 3]}
          - visited_points: {d: [2, 3], n: 1}
          - visited_points: {d: 3, n: 3}
          - visited_points: {d: [1, 2], n: [4, 6], repeats: true}
          - visited_points: {d: [4, 8], n: [10, 30]}
    hints:
      - name: the mean
        always: close(result * len(xs), expected)
        say: This is the mean regret of a row. The total is wanted.
        mistakes: [average]
      - name: subtracts once
        always: close(result, expected + (len(xs) - 1) * f_star, atol=1e-9)
        say: You subtract f_star once. Each row is compared with the best value.
        mistakes: [subtracts_once]
      - name: never subtracts
        always: close(result, expected + len(xs) * f_star, atol=1e-9)
        say: You add up the values of f. Regret is how far each lies above f_star.
      - name: wrong sign
        always: close(result, -expected)
        say: Your sign is reversed. Regret is never negative, since f_star is the least value.
      - name: other points
        when: symptoms:asked_about_other_points
        say: >
          You ask f about a point that is not a row of xs. Take f of each row as it is, and only
          then subtract and add.
        mistakes: [misplaced_bracket]
      - name: skips a row
        when: len(trace.f) < len(np.unique(xs, axis=0))
        say: You never ask f about some of the rows. All of them count, the first and the last too.
        mistakes: [skips_first_row]
      - name: one term only
        always: any(close(result, f(x) - f_star, atol=1e-9) for x in xs)
        say: Your answer is the regret of a single row. Add up all of them.
      - name: repeated rows
        always: passed or len(np.unique(xs, axis=0)) < len(xs)
        say: Only paths that revisit a point go wrong. A row counts each time that it occurs.
      - name: other terms
        say: >
          Print the term that you add for each row, and what the total starts from. Each row adds
          its value of f less f_star, once, with no weight or power.
      - name: a number for a point
        problem: raised
        when: >
          'given a single number' in raised
        say: >
          f was given a single number. It takes a whole row of xs, and f_star is already a value of
          f, not a point.
        mistakes: [f_of_f_star]

  regret_bound:
    signature: "(B: float, L: float, eta: float, T: int) -> float"
    prompt: >
      Return the lecture's bound on the total regret of $T$ steps of size $\eta$, on a convex
      $L$-Lipschitz function, from a start within $B$ of a minimiser.
    promises: All arguments are positive. The relative error may be $10^{-9}$.
    erratum: >
      The bound holds for the $T$ points $x_0, \dots, x_{T-1}$, at which gradients are taken, and
      not for all $T + 1$ rows of `gd`.
    reference: reference.rates:regret_bound
    expect: {reference: {rtol: 1e-9}}
    tests:
      - name: the formula
        points: 8
        given:
          - {B: {int: [3, 6]}, L: {int: [3, 5]}, eta: {choice: [0.5, 0.1]}, T: {int: [2, 10]}, where: B != L, hidden: 0}
          - B: {float: [0.01, 100]}
            L: {float: [0.01, 100]}
            eta: {float: [0.001, 10]}
            T: {int: [1, 10000]}
            public: 5
            hidden: 10
          # One term is negligible in each of these, so that a hint can tell which is wrong.
          - {B: 1e-12, L: {float: [2.1, 2.9]}, eta: {float: [0.11, 0.19]}, T: {int: [11, 99]}, public: 1, hidden: 0}
          - {B: {float: [2.1, 2.9]}, L: 1e-12, eta: {float: [0.11, 0.19]}, T: {int: [11, 99]}, public: 1, hidden: 0}
    hints:
      - name: per step
        always: close(result * T, expected)
        say: This bounds the mean regret of a step. The total over all T steps is wanted.
        mistakes: [per_step]
      - name: doubled
        always: close(result, 2 * expected)
        say: Your bound is twice the lecture's. Follow the factor of 2 from the squared distance.
      - name: tuned step
        always: close(result, L * B * sqrt(T)) or close(result, L * B / sqrt(T))
        say: This is the bound once the best step has been put in. Here eta is given, and can be anything.
      - name: T off by one
        always: passed or close(abs(result - expected) * 2, eta * L**2, rtol=1e-3)
        say: Your bound is for one step more or fewer. The sum has T terms.
      - name: the term in L
        when: B > 1e-6
        always: passed == (L < 1e-6) or passed and B > 1e-6
        say: >
          The term in B is right, so look at the one in L. That one adds up T squared gradient
          norms; check its sign, its constant and each power.
        mistakes: [l_not_squared]
      - name: the term in B
        when: L > 1e-6
        always: passed == (B < 1e-6) or passed and L > 1e-6
        say: >
          The term in L is right, so look at the one in B. That one comes from a squared distance,
          and should shrink as eta grows. Check your brackets, since a / b * c multiplies by c.
        mistakes: [precedence]
      - name: not the lecture's bound
        say: >
          The bound has one term for the distance to cover and one for the size of the steps. Work
          out each by hand for this case, and compare with what your code gives for it.

  minimize:
    signature: "(f, grad, x0: Vector, B: float, L: float, T: int) -> Vector"
    prompt: >
      Return a point $x$ with $f(x) - f^* \le LB/\sqrt{T}$. Any method that meets this bound on
      every such function is right.
    promises: >
      `f` is convex and $L$-Lipschitz everywhere, and has a minimiser within $B$ of `x0`.
      $4 \le T \le 400$ and $d \le 64$. The bound gets a relative slack of $10^{-6}$. Passing the
      cases does not prove that your method meets it.
    erratum: >
      The lecture's algorithm returns its last iterate, which can miss the bound. Look again at
      which quantity the proof controls.
    reference: reference.descent:minimize
    facts: {tuned_step: reference.rates:step_size}
    budget: {grad: T + 1, f: 2 * T + 4}
    expect: {error: f(result) - f_star, at_most: L * B / sqrt(T)}
    plot: convergence
    require:
      - 4 <= T <= 400 and len(x0) <= 64 and norm(x0 - x_star) <= B * (1 + 1e-9)
      - abs(f(x_star) - f_star) <= 1e-9 * L * B and norm(grad(x0)) <= L * (1 + 1e-9)
    tests:
      - name: everyday functions
        points: 6
        public: 1
        hidden: 1
        given:
          - strategies:small_slope: {}
            hidden: 0
          - lipschitz_problems: {kind: lopsided, d: 1, T: [9, 25], B: [2, 5], L: [2, 5]}
          - lipschitz_problems: {kind: [distance, absolute values], d: 2, T: [16, 49]}
          - lipschitz_problems: {kind: flat bottom, d: [1, 3], T: [9, 25]}
          - lipschitz_problems: {kind: at the minimiser, d: [1, 3], T: [4, 9]}
          - lipschitz_problems: {kind: [distance, lopsided], d: [16, 64], T: [16, 49]}
      - name: any scale
        points: 6
        public: 1
        hidden: 1
        given:
          - valleys: {slope: 0.5, start: [0.9871, 0.0137], T: 100, B: [20, 100], L: [0.05, 0.2], rotate: false}
          - valleys: {slope: 0.5, start: [0.9871, 0.0137], T: 64, B: [0.05, 0.2], L: [20, 100], rotate: false}
          - {valleys: {T: [25, 64], B: [20, 100], L: [20, 100]}, public: 0}
          - {valleys: {T: [25, 64], B: [0.01, 0.05], L: [0.01, 0.05]}, public: 0}
      - name: worst-case functions
        points: 8
        public: 1
        hidden: 0
        given:
          - strategies:small_zigzag: {}
            hidden: 0
          - strategies:against_shrinking_steps: {}
            hidden: 0
          - strategies:against_halved_steps: {}
            hidden: 0
          - {stairs: {T: [4, 6]}, hidden: 1}
          - {valleys: {T: [16, 36], rotate: false, B: [1, 5], L: [1, 5]}, hidden: 1}
          - valleys: {slope: 0.0125, start: [0.998, 0.049], T: 400, rotate: false}
          - {valleys: {slope: 0, start: [0, 0.105], T: 400}, public: 0, hidden: 1}
          - valleys: {slope: 0.16, start: [0.9999, 0.0001], T: 64, rotate: false}
          - walls: {T: 100, n: 26}
          - walls: {T: 20, n: 17}
          - {walls: {T: [8, 24]}, public: 0, hidden: 1}
          - stairs: {T: 24, decay: true, averaged: 1}
          - stairs: {T: 63, averaged: 0.5}
          - {stairs: {T: 63, step: 0.36}, public: 0, hidden: 1}
          - {stairs: {T: 24, decay: true}, public: 0, hidden: 1}
          - {valleys: {T: 256}, public: 0, hidden: 1}
    hints:
      - name: mean over everything
        problem: [shape, type]
        always: isinstance(result, float)
        say: >
          You return one number, and a point is wanted. Is it a value of f, or a mean taken over
          the coordinates as well as over the iterates?
        mistakes: [mean_without_axis]
      - name: the whole path
        problem: shape
        when: np.shape(result)[1] == len(x0) and len(result) > 1
        say: You return the whole path. Make one point of it.
      - name: more than a point
        problem: [shape, type]
        when: isinstance(result, tuple) and np.shape(result[0]) == x0.shape
        say: You return several things together. Only the point is wanted.
      - name: mean over the coordinates
        problem: shape
        always: np.shape(result) in ((T,), (T + 1,))
        say: You return one number for each step. A mean over the iterates keeps one for each coordinate.
      - name: divides by a zero gradient
        when: np.isnan(result).any() and not trace.grad.values.any(axis=1).all()
        say: A gradient was exactly zero here, and your answer is nan. What does a zero gradient tell you?
        mistakes: [normalises_zero_gradient]
      - name: never moves
        always: close(result, x0, rtol=1e-12) and not trace.f.calls
        say: You always return the starting point. Does the point that you update reach the return?
      - name: starts elsewhere
        when: not close(trace.grad.points[0], x0, rtol=0, atol=B)
        say: Your first gradient is taken far from x0. The promise about B holds only for that start.
        mistakes: [starts_at_origin]
      - name: uphill
        when: symptoms:goes_uphill
        always: not trace.f.calls
        say: Your first step goes along the gradient, which points uphill.
      - name: one gradient only
        when: trace.grad.calls > 0
        always: len(trace.grad) <= 1
        say: >
          You only ever ask for the gradient at one point. Each step needs it where that step
          starts; does your loop move that point, and run to its end?
        mistakes: [stale_gradient]
      - name: the last iterate
        when: symptoms:passed_a_better_iterate
        always: symptoms:ends_on_the_last_iterate
        say: >
          You return the iterate at which you stop, although an earlier one was better. The theorem
          is about the average regret of all of them: which point does that say something about? If
          you store iterates, store copies.
        mistakes: [last_iterate]
      - name: not the best iterate
        when: symptoms:passed_a_better_iterate
        always: symptoms:ends_on_an_iterate
        say: >
          You return one of your iterates, but another had a lower value of f. How do you choose,
          and is what you compare with kept up to date?
        mistakes: [best_value_not_updated]
      - name: stops early
        when: 0 < trace.grad.calls < T - 1 and trace.grad.values[-1].any()
        say: >
          You stopped before your steps were used up, where the gradient was not zero. The bound
          needs all of them, even those that raise f.
        mistakes: [stops_when_f_rises, half_the_steps]
      - name: step ignores the scale
        always: symptoms:step_ignores_b_and_l
        say: Your step does not depend on B and L. It has to suit the distance and the steepness.
        mistakes: [step_ignores_scale]
      - name: the step for smooth functions
        always: symptoms:step_is_one_over_l
        say: The step 1/L is for functions whose gradient is L-Lipschitz. Here f itself is, and it has kinks.
        mistakes: [smooth_step]
      - name: the lecture's misprint
        always: symptoms:step_is_the_misprint
        say: Your step is the one that the lecture misprints, and is too short. Derive it from the regret bound.
        mistakes: [lecture_misprint]
      - name: steps too long
        when: symptoms:steps_too_long
        always: symptoms:steps_do_not_vary
        say: Your fixed step is too long here, so the iterates overshoot. Which step minimises the regret bound?
        mistakes: [step_precedence, step_doubled, step_doubled_best, step_without_t_best]
      - name: steps too short
        when: symptoms:steps_too_short
        say: Your steps are too short here to arrive in time. Which step minimises the regret bound?
        mistakes: [clips_gradient, step_halved, step_halved_best, step_quartered_best, root_of_two_t]
      - name: shrinking steps
        when: symptoms:steps_vary
        always: symptoms:steps_shrink
        say: >
          Your steps shrink as you go. That suits a run of unknown length, and costs a constant
          factor that this bound has no room for. Here you know T from the start.
        mistakes: [decaying_steps, decaying_steps_best]
      - name: steps without a guarantee
        when: symptoms:steps_vary
        say: >
          Your steps are not one fixed multiple of the gradient, so the lecture's theorem does not
          cover them. Does your rule assume something, such as the least value of f?
        mistakes: [polyak_assumes_zero, clips_gradient, ball_around_the_origin]
      - name: wrong combination
        when: symptoms:steps_fine
        say: >
          Your steps are right, so the fault is in how you make one point of the iterates. Does
          each get the same weight, and do the weights add up to 1?
        mistakes: [running_mean_weight, second_half, one_term_too_many]
