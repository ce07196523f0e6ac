grader: 1
title: Recognising convex functions
seed: 1
introduction: |
  Vectors are float64 NumPy arrays of shape `(d,)`, also when $d = 1$, and norms are Euclidean.
  `f(x)` takes one real vector and returns a float. `grad(x)` and `hess(x)` return a new vector
  and a new matrix. No function may modify its arguments.

  Arguments are passed by position. You may return a NumPy bool, 0 or 1 for a bool, a NumPy
  scalar for a number, nested lists for an array and a list for a tuple; `f`, `grad` and `hess`
  take lists too. NumPy's warnings are not failures.

  *Close* means that every entry is within $10^{-7} \max(1, m)$ of the expected one, where $m$ is
  the size of the largest expected entry. A budget counts different points: asking again at the
  same point is free.

  Rounding can tip an equality either way. *The usual tolerance* for it is any absolute one from
  $10^{-10}$ to $10^{-4}$, to which you may add a relative one of up to $10^{-4}$.

  *A box* is the set $lo \le x \le hi$, with $1 \le d \le 4$. It lies within $[-10, 10]^d$, and its
  sides are at least 0.1. More than $10^{-6}$ outside it, a function may be anything, even nan.

functions:
  numerical_gradient:
    signature: "(f, x: Vector) -> Vector"
    prompt: Return the gradient of `f` at `x`, estimated from values of `f` by finite differences.
    promises: >
      Each entry must be within $10^{-3}$ of the truth. $d \le 5$, and the entries of `x` are at
      most 3 in size; some are zero. Within 0.1 of `x` in each coordinate, `f` and its partial
      derivatives up to order 4 are at most 10 in size. Central differences are right with any
      step from $10^{-9}$ to $10^{-2}$, and forward ones from $10^{-9}$ to $10^{-4}$.
    reference: reference.derivatives:numerical_gradient
    budget: {f: 1000}
    expect: {reference: {atol: 1e-3}}
    require:
      - len(x) <= 5 and abs(x).max() <= 3 and bound <= 10 and abs(exact).max() >= 0.3
      - promises:extreme_steps_give_the_gradient
    tests:
      - name: one variable
        points: 4
        public: 1
        hidden: 2
        given:
          - strategies:gradient_problems: {kind: square, d: 1}
          - strategies:gradient_problems: {kind: [cube, wave, logistic], d: 1}
      - name: several variables
        points: 6
        public: 1
        hidden: 2
        given:
          - strategies:gradient_problems: {kind: [square, cube], d: 2}
          - strategies:gradient_problems: {d: [2, 3], zeros: 1}
          - {strategies:gradient_problems: {d: 2, zeros: 2}, public: 0, hidden: 1}
          - strategies:gradient_problems: {d: [4, 5]}
    hints:
      - name: moves x itself
        problem: modified
        say: >
          Move a copy of x, and not x itself. A second name or a slice is no copy, and adding h
          and taking it away again can leave rounding behind.
        mistakes: [moves_x_itself]
      - name: doubled
        always: close(result / 2, exact, atol=1e-3)
        say: Your gradient is twice the true one. How far apart are the two points that you compare?
        mistakes: [h_for_2h]
      - name: halved
        always: close(result * 2, exact, atol=1e-3)
        say: Your gradient is half the true one. How far apart are the two points that you compare?
      - name: all coordinates at once
        problem: [value, shape, type]
        when: symptoms:moves_all_coordinates
        say: You move every coordinate at once. A partial derivative moves one and holds the others.
        mistakes: [all_coordinates_at_once]
      - name: no step at zero
        problem: [value, raised]
        when: symptoms:leaves_a_zero_in_place
        always: passed or not x.all()
        say: You never move a coordinate that is zero. Does your step shrink with the entry?
        mistakes: [relative_step]
      - name: step too short
        when: symptoms:step_below_1e_9
        say: >
          Your points are so near x that rounding swamps the difference of their values. Compare
          your step with the handout's range.
        mistakes: [tiny_step]
      - name: too small by a factor
        always: symptoms:far_too_small
        say: >
          Your gradient points the right way and is far too short. Check what you divide by, and
          your brackets, since a / 2 * h multiplies by h.
        mistakes: [precedence]
      - name: step too long
        when: symptoms:step_above_the_gradients_range
        say: Over a step as long as yours, f bends. Compare it with the handout's range for your formula.
        mistakes: [long_forward_step]

  numerical_hessian:
    signature: "(f, x: Vector) -> Matrix"
    prompt: >
      Return the `(d, d)` matrix of second partial derivatives of `f` at `x`, estimated from values
      of `f` by finite differences.
    promises: >
      Each entry must be within 0.05 of the truth. `f` and `x` are as for `numerical_gradient`.
      Central differences are right with any step from $10^{-6}$ to $10^{-2}$, and forward ones
      from $10^{-5}$ to $10^{-3}$.
    reference: reference.derivatives:numerical_hessian
    budget: {f: 5000}
    expect: {reference: {atol: 0.05}}
    require:
      - len(x) <= 5 and abs(x).max() <= 3 and bound <= 10 and abs(exact).max() >= 0.5
      - len(x) == 1 or abs(np.triu(exact, 1)).max() >= 0.5
      - promises:extreme_steps_give_the_hessian
    tests:
      - name: one variable
        points: 3
        public: 1
        hidden: 2
        given:
          - strategies:hessian_problems: {kind: square, d: 1}
          - strategies:hessian_problems: {kind: [cube, wave, fourth power], d: 1}
      - name: mixed derivatives
        points: 7
        public: 1
        hidden: 2
        given:
          - strategies:hessian_problems: {kind: square, d: 2}
          - strategies:hessian_problems: {d: [2, 3], zeros: 1}
          - strategies:hessian_problems: {d: [4, 5]}
    hints:
      - name: step too short
        when: symptoms:step_below_1e_6
        say: >
          A second difference divides the rounding in f by the square of the step, so it needs a
          longer step than a gradient does. Compare yours with the handout's range.
        mistakes: [the_gradients_step]
      - name: diagonal only
        when: len(x) > 1
        always: not np.triu(result, 1).any() and not np.tril(result, -1).any()
        say: Off the diagonal you have only zeros. Entry (i, j) says how slope i changes along axis j.
        mistakes: [diagonal_only]
      - name: one triangle only
        when: len(x) > 1
        always: not np.triu(result, 1).any() or not np.tril(result, -1).any()
        say: One triangle of your matrix is still zero. A Hessian is symmetric.
        mistakes: [upper_triangle]
      - name: too small by a factor
        always: symptoms:far_too_small
        say: Your matrix has the right pattern and is far too small. Each of the two differences divides by a step.
        mistakes: [step_not_squared]
      - name: four times too large
        always: close(result / 4, exact, atol=0.05)
        say: Every entry is four times too large. How wide is each of the two central differences?
        mistakes: [missing_four]
      - name: mixed entries scaled
        when: len(x) > 1 and close(np.diag(result), np.diag(exact), atol=0.05)
        always: symptoms:mixed_entries_scaled
        say: >
          Your diagonal is right, and the rest is off by one factor. Try your mixed formula by hand
          on x1 * x2, whose mixed derivative is 1.
        mistakes: [missing_four_off_the_diagonal]
      - name: step too long
        when: symptoms:step_above_the_hessians_range
        say: Over a step as long as yours, the curvature changes. Compare it with the handout's range.
        mistakes: [long_forward_step]
      - name: diagonal wrong
        when: len(x) > 1
        always: close(np.triu(result, 1), np.triu(exact, 1), atol=0.05)
        say: Your mixed entries are right and the diagonal is not. Follow your code by hand with i equal to j.

  tangent:
    signature: "(f, grad, w: Vector, u: Vector) -> float"
    prompt: >
      Return the height at `u` of the plane that is tangent to `f` at `w`: the first-order Taylor
      approximation of $f(u)$ around $w$.
    promises: $d \le 8$, and `f` need not be convex. Your answer must be close.
    reference: reference.derivatives:tangent
    require:
      - len(w) <= 8
    tests:
      - name: any point
        points: 5
        public: 1
        hidden: 2
        given:
          - strategies:tangent_problems: {d: 1}
          - strategies:tangent_problems: {d: [2, 3]}
          - strategies:tangent_problems: {d: [4, 8]}
      - name: a step downhill
        points: 3
        public: 2
        hidden: 2
        given:
          strategies:tangent_problems: {d: [1, 4], downhill: true}
    hints:
      - name: not added up
        problem: type
        when: np.shape(result) == w.shape
        say: You return one number for each coordinate. * multiplies entry by entry; what adds them up?
        mistakes: [entrywise_product]
      - name: gradient elsewhere
        when: len(trace.grad) and not any(close(point, w) for point in trace.grad.points)
        say: You never ask for the gradient at w. The plane takes its slope from where it touches f.
        mistakes: [gradient_at_u]
      - name: backwards
        always: close(result + expected, 2 * f(w), atol=1e-6)
        say: Your plane falls where it should rise. Which way does the move from w to u point?
        mistakes: [w_minus_u]
      - name: no height at w
        always: close(result + f(w), expected, atol=1e-6)
        say: You return how much the plane rises. What height does it start from?
        mistakes: [rise_only]
      - name: does not touch
        say: >
          Try your code with u equal to w, where the plane must meet f. Then check that it uses
          the move from w to u, and no value of f but the one at w.

  chord_test:
    signature: "(f, xs: Matrix, lams: Vector) -> str"
    prompt: >
      Compare the chord $\lambda f(x) + (1 - \lambda) f(y)$ with $f(\lambda x + (1 - \lambda) y)$,
      for all ordered pairs $x \ne y$ of rows of `xs` and every $\lambda$ in `lams` with
      $0 < \lambda < 1$. Return `"neither"` if some chord lies below `f`, `"strict"` if all lie
      above it, and `"convex"` otherwise.
    promises: >
      There are at most 12 rows and 7 weights. Rows may repeat and `lams` may hold 0 and 1, but
      there is always a chord to try. Each is within $10^{-11}$ of `f`, or at least $10^{-3} M$
      from it, where $M$ is the size of the largest value of `f` involved, or 1 if that is more.
      Use the usual tolerance.
    erratum: >
      Strict convexity asks for a strict inequality only between different points, and only for
      $0 < \lambda < 1$. The lecture's $\log x$ is defined for a number $x > 0$, and is concave.
    reference: reference.convexity:chord_test
    require:
      - len(xs) <= 12 and len(lams) <= 7
      - promises:gaps_are_clear
    tests:
      - name: the three verdicts
        points: 5
        public: 1
        hidden: 1
        given:
          - strategies:chord_problems: {kind: bowl, d: [1, 2], rows: 3}
          - {strategies:chord_problems: {kind: [fourth power, logistic], d: [1, 2], rows: 3}, hidden: 2}
          - strategies:chord_problems: {kind: logarithm, d: 1, rows: 3}
          - strategies:chord_problems: {kind: affine, d: [3, 4], rows: [4, 5]}
          - strategies:shallow_chords: {sign: 1}
          - strategies:shallow_chords: {sign: -1}
          - {strategies:lifted_chords: {}, public: 2}
      - name: chords that do not count
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:chord_problems: {kind: bowl, d: [1, 2], rows: 3, ends: true}
          - strategies:chord_problems: {kind: bowl, d: [1, 2], rows: 3, repeats: true}
          - strategies:chord_problems: {kind: [affine, logarithm], d: 2, rows: 4, ends: true, repeats: true}
          - {strategies:chord_problems: {kind: bowl, d: 3, rows: 6, ends: true, repeats: true}, public: 0}
      - name: every chord counts
        points: 5
        public: 1
        hidden: 1
        given:
          - strategies:chord_traps: {kind: distant rows touch}
          - strategies:chord_traps: {kind: distant rows dip}
          - strategies:chord_traps: {kind: rising pair}
          - strategies:chord_traps: {kind: falling pair}
          - strategies:chord_traps: {kind: off centre}
          - strategies:chord_traps: {kind: "touch, then dip"}
          - strategies:chord_traps: {kind: shared entry}
          - strategies:chord_problems: {kind: bowl, d: 2, rows: 4}
    hints:
      - name: not one of the words
        problem: [value, type]
        when: result is not None and str(result) not in ("strict", "convex", "neither")
        say: Return one of "strict", "convex" and "neither", spelt just so.
      - name: reversed
        when: >
          (result, expected) == ("neither", "strict") and family != "shallow" and 0 not in lams
          and len(np.unique(xs, axis=0)) == len(xs)
        say: >
          You find a chord below f, where all are well above it. Which side should be larger, and
          does each value get the same weight as its point?
      - name: counts the ends
        when: expected == "strict" and 0 in lams
        always: passed or 0 in lams or len(np.unique(xs, axis=0)) < len(xs)
        say: At lambda = 0 or 1 every chord touches f, however curved f is. Those weights do not count.
        mistakes: [counts_the_ends]
      - name: counts repeated rows
        when: expected == "strict" and len(np.unique(xs, axis=0)) < len(xs)
        always: passed or 0 in lams or len(np.unique(xs, axis=0)) < len(xs)
        say: Two rows here are the same point, and a chord needs two different ones. Compare points, not positions.
        mistakes: [counts_repeated_rows]
      - name: no room for rounding
        when: family == "affine"
        always: passed or expected == "convex"
        say: >
          The chords of an affine f lie on it, and rounding can tip them either way. Allow for
          that on both sides, for "neither" and for "strict".
        mistakes: [no_tolerance, no_tolerance_for_strict]
      - name: tolerance too loose
        when: family == "shallow" and result == "convex"
        always: passed or result == "convex" and expected != "convex" and family in ("shallow", "logarithm", "logistic")
        say: You take a small gap for no gap. You forgive far more than rounding can cause.
        mistakes: [loose_tolerance]
      - name: neighbouring rows
        when: family.startswith("distant rows") and result == "strict"
        say: The chord that decides joins the first row to the last. Every pair counts, neighbours or not.
        mistakes: [neighbouring_rows]
      - name: one order
        when: family in ("rising pair", "falling pair") and result == "strict" and len(trace.f) == 3
        say: Unless lambda is 1/2, the pairs (x, y) and (y, x) test different points. Do you try both?
        mistakes: [unordered_pairs]
      - name: stops at a touch
        when: family == "touch, then dip" and result == "convex"
        say: Some chords touch f here and others lie below it. One that touches does not settle the verdict.
        mistakes: [returns_at_a_touch]
      - name: shared entry
        when: family == "shared entry" and result == "strict"
        say: The chord that decides joins two rows that share an entry. They are still different points.
        mistakes: [any_entry_equal]
      - name: a chord is missed
        when: expected == "neither" or result == "strict"
        say: Work out the chord above by hand. Do your loops reach that pair and weight, and keep what they find?

  first_order_witness:
    signature: "(f, grad, lo: Vector, hi: Vector) -> tuple[Vector, Vector] | None"
    prompt: >
      Return `None` if `f` is convex on the box. Otherwise prove that it is not: return points
      `(x, y)` of the box with $f(y) < f(x) + \nabla f(x) \cdot (y - x)$.
    promises: >
      On the box, `f` is differentiable and at most 1000 in size; let $M$ be that size, or 1 if
      that is more. It may be affine. If it is not convex, at least 5% of uniform random pairs are
      witnesses by more than $10^{-3} M$. So 500 pairs are enough; fewer, or a grid, carry no
      guarantee. Use the usual tolerance. Any pair is accepted that is a witness by more than
      $10^{-11}$ and lies within $10^{-9}$ of the box.
    erratum: >
      The first-order condition assumes that $f$ is differentiable. Convexity does not make it so,
      as $|x|$ shows.
    reference: reference.convexity:first_order_witness
    budget: {f: 50000, grad: 50000}
    expect: {check: checks:tangent_witness}
    require:
      - &box len(lo) <= 4 and max(abs(lo).max(), abs(hi).max()) <= 10 and (hi - lo).min() >= 0.1
      - size_on_box(f, lo, hi) <= 1e3
      - promises:tangents_are_clear
    tests:
      - name: curved functions
        points: 6
        public: 1
        hidden: 1
        given:
          - {strategies:first_order_problems: {kind: bowl, d: 1}, hidden: 0}
          - {strategies:first_order_problems: {kind: [logistic, trough], d: [2, 3]}, public: 0}
          - strategies:first_order_problems: {kind: logarithm, d: 1}
          - strategies:first_order_problems: {kind: cubic, d: [1, 3]}
          - strategies:first_order_problems: {kind: saddle, d: [2, 4]}
          - strategies:first_order_problems: {kind: well, d: [1, 2]}
          - {strategies:first_order_problems: {kind: ledge, d: [1, 2]}, public: 4, hidden: 4}
      - name: flat and nearly flat
        points: 4
        public: 1
        hidden: 1
        given:
          - {strategies:first_order_problems: {kind: affine, d: [3, 4]}, hidden: 0}
          - {strategies:first_order_problems: {kind: shallow, d: [1, 2]}, hidden: 2}
      - name: the whole box
        points: 4
        public: 1
        hidden: 1
        given:
          - {strategies:first_order_problems: {kind: only on the box, d: 2}, hidden: 0}
          - strategies:first_order_problems: {kind: faint, d: [2, 4]}
            where: promises:few_tangents_show_it
            public: 6
            hidden: 4
    hints:
      - &verdict
        name: a verdict for a witness
        problem: type
        when: isinstance(result, bool)
        say: True and False are no answers here. Return the evidence, or None if there is none.
      - name: outside the box
        when: symptoms:pair_is_outside
        say: Outside the box, f may bend any way. Each coordinate has its own lo and hi.
        mistakes: [leaves_the_box]
      - name: pair reversed
        when: symptoms:pair_is_reversed
        say: Your points are a witness in the other order. The first is where the gradient is taken.
        mistakes: [returns_y_x]
      - name: no room for rounding
        when: result is not None
        always: symptoms:wrong_pairs_are_ties
        say: >
          At your pair, f and its tangent agree but for rounding, which proves nothing. Check your
          tolerance's size and sign.
        mistakes: [no_tolerance]
      - name: not a witness
        when: result is not None
        say: >
          Work out both sides by hand for your pair. The gradient is taken at x, it multiplies the
          move from x to y, and f must come out lower.
      - name: one tangent only
        when: result is None and trace.f.calls >= 450
        always: len(trace.grad) == 1
        say: You try the tangent at one point only. That one can lie below all of f while another does not.
        mistakes: [one_tangent]
      - name: too few pairs
        problem: [value, state]
        when: result is None and trace.f.calls < 450 and len(trace.grad) < 450
        say: >
          You said None after too few pairs. As few as 1 in 20 may be witnesses, and one good pair
          proves nothing. The handout says how many suffice.
        mistakes: [ten_pairs, return_in_loop]
      - name: tolerance too loose
        when: family == "shallow"
        always: passed or family in ("shallow", "faint")
        say: Only small violations slip through. You forgive far more than rounding can cause.
        mistakes: [loose_tolerance]
      - name: a witness is missed
        when: result is None
        say: Try your test on the pair above. If it fails there, could your draws ever come near that pair?

  second_order_witness:
    signature: "(hess, lo: Vector, hi: Vector) -> tuple[Vector, Vector] | None"
    prompt: >
      `hess(x)` is the Hessian $H(x)$ of some $f$. Return `None` if $f$ is convex on the box.
      Otherwise return `(x, v)`: a point of the box, and a direction with $v^\top H(x) v < 0$.
    promises: >
      $H(x)$ is symmetric, with entries at most 1000 in size. If $f$ is convex, no eigenvalue is
      below $-10^{-11}$, but some may be zero. If not, at least 5% of the box has an eigenvalue of
      at most $-10^{-3} \max(1, s)$, where $s$ is the size of the largest. So 500 uniform random
      points are enough; fewer, or a grid, carry no guarantee. Use the usual tolerance on the
      eigenvalues. Any $v$ with $v^\top H(x) v < -10^{-11} v^\top v$ is accepted, at any `x` within
      $10^{-9}$ of the box.
    erratum: >
      The second-order condition assumes that $f$ is twice differentiable. It asks for curvature
      that is not negative; zero is allowed, as $x^4$ shows at 0.
    reference: reference.convexity:second_order_witness
    budget: {hess: 50000}
    expect: {check: checks:curvature_witness}
    require:
      - *box
      - promises:hessians_are_clear
    tests:
      - name: any direction
        points: 6
        public: 1
        hidden: 1
        given:
          - {strategies:second_order_problems: {kind: bowl, d: [1, 2]}, hidden: 0}
          - strategies:second_order_problems: {kind: logarithm, d: 1}
          - strategies:second_order_problems: {kind: dome, d: 2}
          - strategies:second_order_problems: {kind: saddle, d: 2}
          - strategies:second_order_problems: {kind: tilted saddle, d: [3, 4]}
            where: promises:only_the_eigenvector_shows_it
            public: 2
            hidden: 3
      - name: flat and nearly flat
        points: 4
        public: 1
        hidden: 1
        given:
          - {strategies:second_order_problems: {kind: trough, d: [3, 4]}, hidden: 0}
          - {strategies:second_order_problems: {kind: affine, d: [1, 2]}, public: 0}
          - strategies:second_order_problems: {kind: shallow, d: [1, 2]}
            where: hess(lo).min() > -0.005
          - {strategies:second_order_problems: {kind: narrow saddle, d: 4}, public: 2, hidden: 2}
      - name: the whole box
        points: 4
        public: 1
        hidden: 1
        given:
          - {strategies:second_order_problems: {kind: only on the box, d: 2}, hidden: 0}
          - {strategies:second_order_problems: {kind: [logistic, only on the box], d: 3}, public: 0}
          - strategies:second_order_problems: {kind: cubic, d: [1, 3]}
          - strategies:second_order_problems: {kind: bent corners, d: 2}
          - strategies:second_order_problems: {kind: dent, d: [1, 4]}
            where: promises:few_hessians_show_it
            public: 6
            hidden: 4
    hints:
      - *verdict
      - name: outside the box
        when: symptoms:point_is_outside
        say: The first item is the point, and must be in the box. Each coordinate has its own lo and hi.
        mistakes: [leaves_the_box]
      - name: a row for a column
        when: symptoms:direction_is_a_row
        say: Your v is a row of the matrix of eigenvectors. Look up how NumPy lays that matrix out.
        mistakes: [row_for_column]
      - name: no room for rounding
        when: result is not None
        always: symptoms:wrong_directions_are_flat
        say: >
          Along your v the curvature is zero but for rounding, and zero is allowed. Check your
          tolerance's size and sign.
        mistakes: [no_tolerance]
      - name: another eigenvector
        when: symptoms:direction_is_an_eigenvector
        say: Your v is an eigenvector, but its eigenvalue is not negative. Which one did you mean to pick?
      - name: the centre only
        when: result is None
        always: len(trace.hess) == 1
        say: You look at one point only. The Hessian changes over the box, and must be PSD everywhere.
        mistakes: [centre_only]
      - name: too few points
        problem: [value, state]
        when: result is None and trace.hess.calls < 450
        say: You tried too few points. As few as 1 in 20 may be bad; the handout says how many suffice.
        mistakes: [ten_points]
      - name: one line only
        when: result is None and np.linalg.matrix_rank(trace.hess.points - lo, tol=1e-6) < len(lo)
        always: passed or family == "bent corners"
        say: All your points lie on one line. The Hessian can be PSD along it and not beside it.
        mistakes: [along_the_diagonal]
      - name: a narrow range of directions
        when: result is None and family in ("tilted saddle", "narrow saddle")
        always: passed or family in ("tilted saddle", "narrow saddle", "dent")
        say: >
          f curves down only slightly here, and in a narrow range of directions. Do you find the
          direction of least curvature, or try some at random?
        mistakes: [random_directions]
      - name: diagonal only
        when: result is None and family.endswith("saddle")
        always: passed or family.endswith("saddle")
        say: >
          No diagonal entry is negative here, so f curves down along no axis. The other entries
          can make it curve down in between.
        mistakes: [diagonal_only]
      - name: tolerance too loose
        when: family == "shallow"
        always: passed or family in ("shallow", "narrow saddle", "dent")
        say: Only small negative eigenvalues slip through. You forgive far more than rounding can cause.
        mistakes: [loose_tolerance]
      - name: a witness is missed
        when: result is None
        say: Try your test at the x above. Does it notice a single negative eigenvalue, and also two?

  max_of_sums:
    signature: "(groups: list, x: Vector) -> tuple[float, Vector]"
    prompt: >
      Each group is a list of pairs `(f, grad)`. Let $h$ be the largest of the groups' sums of
      their `f`, which is convex by Properties A and B. Return $h(x)$ and a subgradient of $h$ at
      `x`: a vector $s$ with $h(y) \ge h(x) + s \cdot (y - x)$ for all $y$.
    promises: >
      There are 1 to 5 groups of 1 to 5 convex differentiable terms. The sums are at most 1000 in
      size. Each ties with the largest, to $10^{-11}$, or is at least $10^{-3} \max(1, |h(x)|)$
      below it. The value must be close, and the vector close to some subgradient.
    reference: reference.properties:max_of_sums
    expect: {check: checks:value_and_subgradient}
    require:
      - len(groups) <= 5 and max(map(len, groups)) <= 5
      - promises:sums_tie_or_trail
    tests:
      - name: one largest sum
        points: 6
        public: 1
        hidden: 2
        given:
          - {strategies:groups_of_terms: {d: [1, 2], groups: 1, terms: 2}, hidden: 1}
          - {strategies:groups_of_terms: {d: 2, groups: 2, terms: 1}, public: 2}
          - strategies:groups_of_terms: {d: [1, 2], groups: 2, terms: 1, top: [-20, -2]}
          - {strategies:groups_of_terms: {d: [3, 4], groups: [3, 5], terms: [2, 5]}, public: 2}
      - name: ties
        points: 4
        public: 1
        hidden: 2
        given:
          - {strategies:groups_of_terms: {d: 2, groups: 2, terms: 1, tied: 2}, public: 2}
          - strategies:groups_of_terms: {d: [2, 4], groups: [4, 5], terms: [1, 3], tied: 3}
          - strategies:groups_of_terms: {d: [2, 3], groups: 2, terms: 1, top: 1, gap: 0.002}
    hints:
      - name: starts at zero
        problem: [value, type, raised]
        when: sums.max() < 0
        always: passed or sums.max() < 0
        say: Only cases where every sum is negative go wrong. What does your running maximum start from?
        mistakes: [starts_at_zero]
      - name: compares vectors
        problem: raised
        when: raised.startswith("ValueError") and "truth value" in raised
        always: passed or len(set(sums.round(9))) < len(sums)
        say: When two sums tie, comparing tuples goes on to compare their gradients. Compare the sums alone.
        mistakes: [compares_tuples]
      - name: wrong value
        when: not close(result[0], expected[0], atol=1e-7)
        say: Add up within each group first, and then take the largest of those sums.
      - name: adds tied gradients
        when: len(corners) > 1
        always: close(result[1], corners.sum(axis=0), atol=1e-7)
        say: You add the gradients of the tied groups. If two groups were the same, would h be twice as steep?
        mistakes: [adds_tied_gradients]
      - name: a near tie
        always: passed or 0 < np.ptp(sums) < 0.01
        say: Only sums that are near each other go wrong. They do not tie, and you forgive far more than rounding can cause.
        mistakes: [loose_ties]
      - name: entrywise maximum
        when: len(groups) > 1
        always: (result[1] >= corners - 1e-7).all()
        say: >
          No entry of your vector is ever too small, as if it were a maximum of gradients. Near x,
          h follows the group with the largest value, however steep the others are.
        mistakes: [entrywise_max]
      - name: wrong gradient
        say: Your value is right. The slope must come from a group that attains it, and from all of that group's terms.

  compose:
    signature: >-
      (slopes: Vector, offsets: Vector, g, grad_g, A: Matrix, x: Vector) -> tuple[float, Vector, bool]
    prompt: >
      Let $\varphi(u)$ be the largest of `slopes[k] * u + offsets[k]`, and $h(x) = \varphi(g(Ax))$.
      Return $h(x)$, the gradient of $h$ at `x`, and whether $\varphi$ is non-decreasing on the
      whole real line, so that Properties C and E prove $h$ convex.
    promises: >
      `g` is convex and differentiable. `A` has shape `(m, d)` with $m, d \le 6$, and need not be
      square. At $g(Ax)$ one piece of $\varphi$ leads the others by at least $10^{-3}$. Each slope
      is exactly 0, or at least 0.01 in size. The value and the gradient must be close.
    reference: reference.properties:compose
    require:
      - max(A.shape) <= 6 and all(slope == 0 or abs(slope) >= 0.01 for slope in slopes)
      - promises:one_piece_leads
    tests:
      - name: the chain rule
        points: 6
        public: 1
        hidden: 2
        given:
          - {strategies:compositions: {kind: rising, m: 1, d: 1, pieces: [1, 2]}, hidden: 1}
          - {strategies:compositions: {kind: rising, m: 2, d: 2, pieces: 3}, where: (A != A.T).any()}
          - strategies:compositions: {kind: rising, m: [1, 2], d: [3, 6], top: [-20, -2]}
          - strategies:compositions: {kind: [rising, falling here], m: [4, 6], d: [1, 3]}
      - name: when the rules apply
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:compositions: {kind: flat elsewhere, m: [1, 2], d: [1, 2]}
          - strategies:compositions: {kind: flat here, m: [1, 2], d: [1, 2]}
          - strategies:compositions: {kind: falling elsewhere, m: [1, 2], d: [1, 2]}
          - strategies:compositions: {kind: barely falling elsewhere, m: [1, 2], d: [1, 2]}
          - strategies:compositions: {kind: distantly falling elsewhere, m: [1, 2], d: [1, 2]}
          - strategies:compositions: {kind: falling here, m: [1, 2], d: [1, 2]}
    hints:
      - name: x for Ax
        problem: [value, shape, raised]
        when: >
          ("one vector" in raised and len(A) != len(x))
          or any(close(p, x) and not close(p, A @ x) for p in [*trace.g.points, *trace.grad_g.points])
        say: g and grad_g both belong at the point Ax, which has m entries. You give one of them something else.
        mistakes: [gradient_at_x]
      - name: rejects a flat piece
        when: symptoms:only_the_verdict_is_wrong
        always: passed or family.startswith("flat")
        say: Only a slope of 0 goes wrong. A function that stays level for a while is still non-decreasing.
        mistakes: [rejects_slope_zero]
      - name: the leading piece only
        when: symptoms:only_the_verdict_is_wrong
        always: passed or family.endswith("falling elsewhere")
        say: phi rises at g(Ax), but it must not fall anywhere. Which piece leads far to the left?
        mistakes: [leading_slope_only, samples_phi]
      - name: wrong verdict
        when: symptoms:only_the_verdict_is_wrong
        say: Your value and gradient are right. Sketch phi, and ask whether any part of it goes down.
      - name: the slope of phi
        always: symptoms:gradient_is_rescaled
        say: >
          Your gradient is off by a factor. The chain rule brings in the slope of phi, which is
          that of the piece that is highest at g(Ax).
        mistakes: [omits_outer_slope, steepest_piece]
      - name: shapes do not fit
        problem: raised
        when: len(A) != len(x) and any(word in raised for word in ("matmul", "aligned"))
        say: A takes d entries to m. grad_g gives m entries, and the gradient of h needs d.
        mistakes: [a_for_its_transpose]
      - name: wrong value
        when: not close(result[0], expected[0], atol=1e-7)
        say: Work from the inside out. Each piece of phi is evaluated at g(Ax), and the highest may be negative.
      - name: the way back through A
        problem: [value, shape]
        when: close(result[0], expected[0], atol=1e-7)
        say: >
          Your value is right and your gradient is not. Which entries of A say how Ax moves when
          only x[j] does? Write out the chain rule for that one entry.

  partial_min:
    signature: "(Q: Matrix, k: int) -> tuple[Matrix, bool]"
    prompt: >
      Let $f(z) = z^\top Q z$ with $z = (x, y)$, where $x$ is the first `k` entries. Return the
      symmetric `(k, k)` matrix $S$ with $\min_y f(x, y) = x^\top S x$, and whether $f$ is jointly
      convex, so that Property D proves this minimum convex.
    promises: >
      $Q$ is exactly symmetric, with $k < n \le 6$ rows and entries at most 10 in size. Its block
      for $y$ has eigenvalues of at least 0.1. $Q$ may be singular. If it is not positive
      semidefinite, it has an eigenvalue of at most $-10^{-3} \max(1, s)$, where $s$ is the size
      of its largest. Use the usual tolerance on eigenvalues. $S$ must be close.
    erratum: >
      Property D needs $f$ to be convex in $(x, y)$ jointly, and its minimum to be finite. Being
      convex in $x$ and in $y$, one at a time, is not enough.
    reference: reference.properties:partial_min
    require:
      - 1 <= k < len(Q) <= 6 and abs(Q).max() <= 10 and (Q == Q.T).all()
      - np.linalg.eigvalsh(Q[k:, k:])[0] >= 0.1
      - promises:both_matrices_are_clear
    tests:
      - name: minimising out y
        points: 6
        public: 1
        hidden: 2
        given:
          - {strategies:quadratic_forms: {kind: definite, k: 1, others: 1}, hidden: 1}
          - strategies:quadratic_forms: {kind: definite, k: 1, others: [2, 5]}
          - strategies:quadratic_forms: {kind: definite, k: 2, others: 2}
          - strategies:quadratic_forms: {kind: definite, k: [3, 4], others: [1, 2]}
      - name: joint convexity
        points: 4
        public: 1
        hidden: 2
        given:
          - strategies:quadratic_forms: {kind: one negative, k: 1, others: 1}
            where: Q[0, 0] > 0
          - strategies:quadratic_forms: {kind: one negative, k: 2, others: [2, 4]}
            where: exactly_psd(Q[:k, :k])
          - strategies:quadratic_forms: {kind: two negative, k: [2, 3]}
          - {strategies:quadratic_forms: {kind: singular, k: 1, others: [1, 2]}, hidden: 1}
          - {strategies:quadratic_forms: {kind: singular, k: [3, 4], others: 2}, public: 3, hidden: 4}
    hints:
      - name: y left at zero
        always: close(result[0], Q[:k, :k])
        say: Your S is f with y held at 0. For each x, find the y at which the gradient in y vanishes.
        mistakes: [sets_y_to_zero]
      - name: above y = 0
        always: close(result[0] + expected[0], 2 * Q[:k, :k], atol=1e-6)
        say: Your minimum is higher than f is at y = 0, and choosing y can only lower it. Check your signs.
        mistakes: [wrong_sign]
      - name: falls too far
        always: any(close(result[0] - Q[:k, :k], n * (expected[0] - Q[:k, :k]), atol=1e-6) for n in (2, 4))
        say: >
          Your S falls too far below f at y = 0. The cross terms appear twice in f, and the term
          in y alone gives some of that back.
        mistakes: [cross_term_twice]
      - name: one y only
        problem: [value, raised]
        when: len(Q) - k > 1 and (raised or not close(result[0], expected[0], atol=1e-7))
        always: passed or len(Q) - k > 1
        say: This works only when y is one number. With matrices, * and / work entry by entry, and order matters.
        mistakes: [entrywise_inverse]
      - name: no room for rounding
        when: symptoms:only_the_verdict_is_wrong
        always: passed or family == "singular"
        say: Only singular Q go wrong. An eigenvalue of 0 is allowed, and can come out slightly negative.
        mistakes: [no_tolerance]
      - name: separately convex
        when: symptoms:only_the_verdict_is_wrong
        always: result[1] == (np.linalg.eigvalsh(Q[:k, :k])[0] > -1e-8)
        say: You test x and y one at a time. f can curve up along each, and down when both move together.
        mistakes: [diagonal_blocks]
      - name: wrong verdict
        when: symptoms:only_the_verdict_is_wrong
        say: Your S is right. f is jointly convex when z'Qz is negative for no z at all.
      - name: wrong matrix
        say: Try the case with one x and one y by hand. Set the derivative in y to zero, and put that y back in.
