grader: 1
title: Recognising convex functions
seed: 1
introduction: |
  `f(x)` takes one vector and returns a float, and `grad(x)` returns its gradient $\nabla f(x)$.
  `hess(x)` returns the *Hessian*, the symmetric matrix of second partial derivatives. A *box* is
  the set of $x$ with `lo <= x <= hi` in every coordinate.

  A function is *convex* if no chord lies below it:
  $f(\lambda x + (1 - \lambda) y) \le \lambda f(x) + (1 - \lambda) f(y)$ for all $x$, $y$ and
  $0 \le \lambda \le 1$. A symmetric matrix is *positive semidefinite* (PSD) if none of its
  eigenvalues is negative.

functions:
  numerical_gradient:
    signature: "(f, x: Vector) -> Vector"
    prompt: |
      Entry $i$ of the gradient is the slope of `f` along axis $i$. A *finite difference* estimates
      it from two values of `f`, a small step $h$ apart along that axis. Return the gradient at `x`,
      by forward or central differences with $h$ from $10^{-8}$ to $10^{-4}$.

      Example: `numerical_gradient(lambda x: x[0] * x[1], np.array([2.0, 3.0]))` returns
      `[3.0, 2.0]`.
    promises: $d \le 5$, and `f` is smooth, with values and derivatives of moderate size.
    reference: reference.derivatives:numerical_gradient
    budget: {f: 1000}
    expect: {reference: {atol: 1e-3}}
    require:
      - len(x) <= 5 and abs(x).max() <= 3 and bound <= 10
      - promises:extreme_steps_give_the_gradient
    tests:
      - name: one variable
        points: 3
        public: 1
        hidden: 2
        given:
          - strategies:gradient_problems: {kind: square, d: 1}
          - strategies:gradient_problems: {kind: [cube, wave, logistic], d: 1}
      - name: several variables
        points: 4
        public: 1
        hidden: 2
        given:
          - strategies:gradient_problems: {kind: [square, cube], d: 2}
          - strategies:gradient_problems: {d: [3, 4]}
      - name: edge cases
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:gradient_problems: {d: [2, 3], entries: some zero}
          - strategies:gradient_problems: {d: 2, entries: zero}
          - strategies:gradient_problems: {d: 3, entries: equal}
          - strategies:gradient_waves: {height: 9.9, phase: 0, d: 5, entries: largest}
          - strategies:gradient_waves: {height: 9.9, phase: 1.57, d: 2, entries: largest}
          - strategies:gradient_waves: {height: [1, 2], phase: 0.3, d: 3, entries: tiny}
          - strategies:gradient_waves: {height: [0.0021, 0.0029], phase: 0}
          - strategies:gradient_waves: {height: 0, phase: 0}
          - {strategies:gradient_monomials: {}, public: 4, hidden: 2}
          - strategies:gradient_problems: {d: 2, on_a_cliff: true}
          - strategies:gradient_waves: {height: 9.9, phase: 0.8, d: 5, entries: long}
          - {strategies:gradient_problems: {d: 5, entries: largest, on_a_cliff: true}, hidden: 0}
    hints: hints/numerical_gradient.yaml

  numerical_hessian:
    signature: "(f, x: Vector) -> Matrix"
    prompt: |
      Entry $(i, j)$ of the Hessian says how fast the slope along axis $i$ changes along axis $j$.
      Return the Hessian of `f` at `x`, by finite differences of finite differences with a step
      from $10^{-5}$ to $10^{-3}$.

      Example: `numerical_hessian(lambda x: x[0]**2 * x[1], np.array([1.0, 3.0]))` returns
      `[[6.0, 2.0], [2.0, 0.0]]`.
    promises: $d \le 5$, and `f` is smooth, with values and derivatives of moderate size.
    reference: reference.derivatives:numerical_hessian
    budget: {f: 5000}
    expect: {reference: {atol: 0.05}}
    require:
      - len(x) <= 5 and abs(x).max() <= 3 and bound <= 10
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
        points: 4
        public: 1
        hidden: 2
        given:
          - strategies:hessian_problems: {kind: square, d: 2}
          - strategies:hessian_problems: {d: [3, 4]}
      - name: edge cases
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:hessian_problems: {d: [2, 3], entries: some zero}
          - strategies:hessian_problems: {d: 2, entries: zero}
          - strategies:hessian_problems: {d: 3, entries: equal}
          - strategies:hessian_waves: {height: 9.9, phase: 0, d: 2, entries: largest}
          - strategies:hessian_waves: {height: 9.9, phase: 1.57, d: 5, entries: largest}
          - strategies:hessian_waves: {height: [1, 2], phase: 1, d: 3, entries: tiny}
          - strategies:hessian_waves: {height: [0.08, 0.09], phase: 1.57}
          - strategies:hessian_waves: {height: 0, phase: 0}
          - {strategies:hessian_monomials: {}, public: 4, hidden: 2}
          - {strategies:hessian_monomials: {entries: [0]}, public: 3}
          - strategies:hessian_problems: {d: 2, on_a_cliff: true}
          - strategies:hessian_waves: {height: 9.9, phase: 0.8, d: 3, entries: long}
          - {strategies:hessian_problems: {d: 3, entries: largest, on_a_cliff: true}, hidden: 0}
    hints: hints/numerical_hessian.yaml

  tangent:
    signature: "(f, grad, w: Vector, u: Vector) -> float"
    prompt: |
      The plane that is *tangent* to `f` at `w` has the same value and gradient as `f` there. Return
      its height at `u`.

      Example: `tangent(lambda x: x @ x, lambda x: 2 * x, np.array([1.0]), np.array([3.0]))` returns
      `5.0`: the line starts at 1, and rises with slope 2.
    reference: reference.derivatives:tangent
    require:
      - len(w) <= 8
    tests:
      - name: any point
        points: 4
        public: 1
        hidden: 2
        given:
          - strategies:tangent_problems: {d: 1}
          - strategies:tangent_problems: {d: [2, 3]}
          - strategies:tangent_problems: {d: [4, 7]}
      - name: a step downhill
        points: 2
        public: 2
        hidden: 2
        given:
          strategies:tangent_problems: {d: [1, 4], downhill: true}
      - name: edge cases
        points: 2
        public: 1
        hidden: 1
        given:
          - strategies:tangent_problems: {d: [1, 3], move: 0}
          - strategies:tangent_problems: {d: [1, 2], move: 0.000000005, height: 100}
          - strategies:tangent_problems: {d: [1, 3], move: 10000000, height: [1e-11, 1e-10]}
          - strategies:tangent_problems: {d: 1, entries: zero}
          - strategies:tangent_problems: {d: 8, height: -1000}
          - {strategies:tangent_problems: {d: [2, 3], height: [0.001, 0.01]}, public: 3, vary: [w, u]}
          - strategies:patterned_tangents: {pattern: first zero}
          - strategies:patterned_tangents: {pattern: last zero}
          - strategies:patterned_tangents: {pattern: cancelling}
          - strategies:patterned_tangents: {pattern: negative}
          - strategies:tangent_problems: {d: [1, 3], remote: 1000000}
          - {strategies:tangent_problems: {d: 8, move: 0.000001, height: 100000}, hidden: 0}
    hints: hints/tangent.yaml

  chord_test:
    signature: "(f, xs: Matrix, lams: Vector) -> str"
    prompt: |
      Compare the chord $\lambda f(x) + (1 - \lambda) f(y)$ with $f(\lambda x + (1 - \lambda) y)$,
      for all ordered pairs of different points $x$, $y$ among the rows of `xs`, and every $\lambda$
      in `lams` with $0 < \lambda < 1$. Rows may repeat, and `lams` may hold 0 and 1.

      Return `"neither"` if some chord lies below `f`, `"strict"` if all lie above it, and
      `"convex"` otherwise. A chord within $10^{-8}$ of `f` touches it.

      Example: `chord_test(lambda x: abs(x[0]), np.array([[-1.0], [1.0], [2.0]]), np.array([0.5]))`
      returns `"convex"`: the chord from 1 to 2 touches `f`.
    promises: There is a chord to try, and each touches `f` or is at least $10^{-3}$ from it.
    reference: reference.convexity:chord_test
    require:
      - len(xs) <= 12 and len(lams) <= 7
      - promises:gaps_are_clear
    tests:
      - name: the three verdicts
        points: 4
        public: 1
        hidden: 2
        given:
          - strategies:chord_problems: {kind: bowl, d: [1, 2], rows: 3}
          - strategies:chord_problems: {kind: [fourth power, logistic], d: [1, 2], rows: 3}
          - strategies:chord_problems: {kind: logarithm, d: 1, rows: 3}
          - strategies:chord_problems: {kind: affine, d: [3, 4], rows: [4, 5]}
          - {strategies:lifted_chords: {}, public: 2}
      - name: chords that do not count
        points: 3
        public: 1
        hidden: 2
        given:
          - strategies:chord_problems: {kind: bowl, d: [1, 2], rows: 3, ends: true}
          - strategies:chord_problems: {kind: bowl, d: [1, 2], rows: 3, repeats: true}
          - strategies:chord_problems: {kind: logarithm, d: 2, rows: 4, ends: true, repeats: true}
            hidden: 4
      - name: every chord counts
        points: 4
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
          - {strategies:chord_problems: {kind: bowl, d: 2, rows: 4}, hidden: 2}
      - name: edge cases
        points: 3
        public: 1
        hidden: 1
        given:
          - {strategies:shallow_chords: {sign: 1}, hidden: 2}
          - strategies:shallow_chords: {sign: -1}
          - strategies:raised_chords: {sign: 1}
          - strategies:raised_chords: {sign: -1}
          - strategies:chord_traps: {kind: level ends}
          - strategies:chord_traps: {kind: constant}
          - strategies:chords_near_an_end: {weight: 0.000000001}
          - strategies:chords_near_an_end: {weight: 0.999999999}
          - strategies:chords_between_near_rows: {centre: 0, apart: 0.000000001}
          - strategies:chords_between_near_rows: {centre: 5, apart: 0.00001}
          - {strategies:most_chords: {}, hidden: 0}
          - {strategies:small_chords: {rows: [-2, -1, 0, 1, 2], powers: [1, 2, 3]}, public: 10, hidden: 4}
          - {strategies:small_chords: {rows: [-1, 1], powers: [3]}, public: 12, hidden: 2}
          - strategies:raised_chords: {sign: 1, level: -990}
          - strategies:raised_chords: {sign: -1, level: -990}
          - strategies:lifted_chords: {level: -900}
          - strategies:chords_between_near_rows: {centre: 1000000, apart: 0.5}
          - {strategies:chords_between_near_rows: {centre: 0, apart: 1000000, sign: 1}, hidden: 0}
          - {strategies:chords_between_near_rows: {centre: 0, apart: 0.000000001, sign: 1}, hidden: 0}
          - strategies:chord_traps: {kind: level rows}
          - strategies:chord_traps: {kind: level rows touch}
          - {strategies:chord_problems: {kind: bowl, d: 12, rows: 3}, hidden: 0}
          - strategies:shuffled_weights: {deciding_at: 0}
          - strategies:shuffled_weights: {deciding_at: 6}
          - {strategies:shuffled_weights: {deciding_at: 3}, hidden: 0}
          - {strategies:shuffled_weights: {}, public: 2}
    hints: hints/chord_test.yaml

  first_order_witness:
    signature: "(f, grad, lo: Vector, hi: Vector) -> tuple[Vector, Vector] | None"
    prompt: |
      A differentiable function is convex exactly when it lies on or above all its tangents. Try at
      least 500 uniform random pairs of points of the box, and return a *witness* that `f` is not
      convex there: a pair `(x, y)` with $f(y) < f(x) + \nabla f(x) \cdot (y - x) - 10^{-8}$, which
      allows for rounding. Return `None` if there is none.

      Example: for $f(x) = x^3$ on the box from $-1$ to 1, `([0.0], [-1.0])` is a witness.
    promises: If `f` is not convex, at least 5% of pairs are witnesses by $10^{-3}$ or more.
    erratum: Convexity does not make a function differentiable, as $|x|$ shows.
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
          - {strategies:first_order_problems: {kind: ledge, d: [1, 2]}, public: 4, hidden: 2}
      - name: flat and nearly flat
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:first_order_problems: {kind: affine, d: [3, 4]}
          - strategies:first_order_problems: {kind: shallow, d: [1, 2]}
          - strategies:first_order_problems: {kind: shallow, d: [1, 2], box: wide, height: 0.25}
          - strategies:first_order_problems: {kind: raised, d: [1, 2]}
          - strategies:first_order_problems: {kind: raised, d: [1, 2], level: -1980}
          - strategies:first_order_problems: {kind: affine, d: [3, 4], level: -1000}
      - name: the whole box
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:first_order_problems: {kind: only on the box, d: 2}
          - {strategies:first_order_problems: {kind: only on the box, d: [1, 4], box: narrow}, hidden: 0}
          - {strategies:first_order_problems: {kind: logarithm, d: 1, box: narrow}, public: 2}
          - {strategies:first_order_problems: {kind: cubic, d: 4, box: uneven, height: 300}, public: 2}
          - strategies:first_order_problems: {kind: faint, d: [2, 4]}
            where: promises:few_tangents_show_it
            public: 2
          - {strategies:first_order_problems: {kind: bump, d: [1, 4]}, public: 14, hidden: 6}
          - {strategies:first_order_problems: {kind: bump, d: [1, 4], box: wide}, public: 4}
          - {strategies:first_order_problems: {kind: edge, d: [2, 4], box: nested}, public: 4}
          - {strategies:first_order_problems: {kind: whole quadratic, d: [2, 4]}, public: 4}
          - strategies:first_order_problems: {kind: edge, d: [1, 2], box: narrow}
          - strategies:first_order_problems: {kind: edge, d: [1, 2], box: wide}
          - strategies:first_order_problems: {kind: bowl, d: 2, on_a_cliff: true}
          - {strategies:first_order_problems: {kind: bowl, d: 1, box: narrow, on_a_cliff: true}, hidden: 0}
          - strategies:first_order_problems: {kind: hillside, d: 2}
          - {strategies:first_order_problems: {kind: walled bump, d: [1, 2]}, public: 2}
          - strategies:first_order_problems: {kind: ring, d: [2, 4]}
          - {strategies:first_order_problems: {kind: corner, d: [2, 4]}, public: 2}
          - {strategies:first_order_problems: {kind: saddle, d: 2, box: uneven}, hidden: 0}
          - {strategies:first_order_problems: {kind: bump, d: 2, box: uneven}, public: 3}
          - {strategies:first_order_problems: {kind: bowl, d: 4, box: uneven, height: 50}, hidden: 0}
    hints: hints/first_order_witness.yaml

  second_order_witness:
    signature: "(hess, lo: Vector, hi: Vector) -> tuple[Vector, Vector] | None"
    prompt: |
      A twice differentiable function is convex exactly when its Hessian $H(x)$ is PSD everywhere.
      Try at least 500 uniform random points of the box, and return a *witness* that the function is
      not convex there: a point and a direction `(x, v)` with $v^\top H(x) v < 0$. Return `None` if
      there is none. An eigenvalue above $-10^{-8}$ is no witness, since it may be a rounded zero.

      Example: the Hessian of $x_1 x_2$ has rows $(0, 1)$ and $(1, 0)$, so any point of the box with
      `v = [1.0, -1.0]` is a witness.
    promises: >
      If the function is not convex, at least 5% of the box has an eigenvalue below $-10^{-3}$. The
      directions that show it may be rare.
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
          - strategies:second_order_problems: {kind: bowl, d: [1, 2]}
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
          - strategies:second_order_problems: {kind: trough, d: [3, 4]}
          - strategies:second_order_problems: {kind: trough, d: 4, height: 10}
            where: abs(hess(lo)).max() > 300
            hidden: 0
          - strategies:second_order_problems: {kind: affine, d: [1, 2]}
          - strategies:rounded_zero_hessians: {}
          - {strategies:narrowest_saddles: {}, public: 3}
          - strategies:second_order_problems: {kind: shallow, d: [1, 2], height: 0.27}
            where: hess(lo).min() > -0.0015
          - strategies:second_order_problems: {kind: narrow saddle, d: 4}
            where: promises:a_rough_direction_misses_it
            public: 2
            hidden: 2
          - {strategies:second_order_problems: {kind: narrow saddle, d: [2, 4], height: 200}, public: 2}
      - name: the whole box
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:second_order_problems: {kind: only on the box, d: 2}
          - {strategies:second_order_problems: {kind: only on the box, d: [1, 4], box: narrow}, hidden: 0}
          - {strategies:second_order_problems: {kind: [logistic, only on the box], d: 3}, public: 0}
          - strategies:second_order_problems: {kind: cubic, d: [1, 3]}
          - {strategies:second_order_problems: {kind: cubic, d: [1, 4], box: narrow, height: 0.1}, public: 2}
          - strategies:second_order_problems: {kind: bent corners, d: 2}
          - strategies:second_order_problems: {kind: dent, d: [1, 4]}
            where: promises:few_hessians_show_it
            public: 2
          - {strategies:second_order_problems: {kind: smooth bump, d: [1, 4]}, public: 14, hidden: 6}
          - {strategies:second_order_problems: {kind: smooth bump, d: [1, 4], box: wide}, public: 4}
          - {strategies:second_order_problems: {kind: smooth edge, d: [2, 4], box: nested}, public: 4}
          - {strategies:second_order_problems: {kind: whole quadratic, d: [3, 4]}, public: 20, hidden: 5}
          - strategies:second_order_problems: {kind: smooth edge, d: [1, 2], box: narrow, height: 0.01}
          - strategies:second_order_problems: {kind: smooth edge, d: [1, 2], box: wide}
          - strategies:second_order_problems: {kind: bowl, d: 2, on_a_cliff: true}
          - {strategies:second_order_problems: {kind: bowl, d: 1, box: narrow, height: 0.1, on_a_cliff: true}, hidden: 0}
          - strategies:second_order_problems: {kind: ring, d: [2, 4]}
          - {strategies:second_order_problems: {kind: corner, d: [2, 4]}, public: 2}
          - {strategies:second_order_problems: {kind: saddle, d: 4, box: uneven}, hidden: 0}
          - {strategies:second_order_problems: {kind: smooth bump, d: 2, box: uneven, height: 0.5}, public: 3}
          - {strategies:second_order_problems: {kind: bowl, d: 4, box: uneven, height: 0.25}, hidden: 0}
    hints: hints/second_order_witness.yaml

  max_of_sums:
    signature: "(groups: list, x: Vector) -> tuple[float, Vector]"
    prompt: |
      A sum of convex functions is convex, and so is the largest of several. Each of `groups` is a
      list of pairs `(f, grad)`. Add up the `f` of each group, and let $h$ be the largest of those
      sums; several may tie. Return $h(x)$ and any *subgradient* there: a vector $g$ with
      $h(y) \ge h(x) + g \cdot (y - x)$ for all $y$. Both must be right to seven digits.

      Example: with one group $x^2 + x$ and another $5 - x$, the answer at $x = 2$ is
      `(6.0, [5.0])`.
    promises: No list is empty, and every `f` is convex and differentiable.
    reference: reference.properties:max_of_sums
    expect: {check: checks:value_and_subgradient}
    require:
      - len(groups) <= 5 and max(map(len, groups)) <= 5
      - promises:sums_tie_or_trail
    tests:
      - name: one largest sum
        points: 4
        public: 1
        hidden: 2
        given:
          - {strategies:groups_of_terms: {d: [1, 2], groups: 1, terms: 2}, hidden: 1}
          - {strategies:groups_of_terms: {d: 2, groups: 2, terms: 1}, public: 2}
          - {strategies:groups_of_terms: {d: [3, 4], groups: [3, 4], terms: [2, 4]}, public: 2}
      - name: ties
        points: 3
        public: 1
        hidden: 2
        given:
          - {strategies:groups_of_terms: {d: 2, groups: 2, terms: 1, tied: 2}, public: 2}
          - strategies:groups_of_terms: {d: [2, 4], groups: [4, 5], terms: [1, 3], tied: 3}
          - strategies:groups_of_terms: {d: [2, 4], groups: 5, terms: 1, tied: 5}
          - strategies:groups_of_terms: {d: 1, groups: 3, terms: 1, tied: 2}
      - name: edge cases
        points: 2
        public: 1
        hidden: 1
        given:
          - strategies:groups_of_terms: {d: [1, 2], groups: 2, terms: 1, top: [-20, -2]}
          - strategies:groups_of_terms: {d: [1, 2], groups: 2, terms: 2, top: -990}
          - strategies:groups_of_terms: {d: [1, 2], groups: 3, terms: 1, top: 0}
            where: sums.argmax() == 1 and sums.max() == 0
          - strategies:groups_of_terms: {d: [2, 3], groups: 3, terms: 1, top: 1, gap: 0.0011}
            where: sums.argmax() == 1
          - strategies:groups_of_terms: {d: [2, 3], groups: 3, terms: 1, top: 990, gap: 1}
            where: sums.argmax() == 1
          - strategies:groups_of_terms: {d: [1, 2], groups: 2, terms: 1, oddity: repeated term}
          - strategies:groups_of_terms: {d: [1, 2], groups: 2, terms: 1, oddity: repeated group}
          - strategies:groups_of_terms: {d: [1, 2], groups: 2, terms: 2, oddity: level}
          - {strategies:groups_of_terms: {d: 2, groups: 2, terms: 2, height: 0.00123457}, public: 2}
          - {strategies:groups_of_terms: {d: 2, groups: 1, terms: 3, height: 0.0000003}, hidden: 0}
          - {strategies:groups_of_terms: {d: [2, 6], groups: 5, terms: 5}, where: sums.argmax() == 4}
          - strategies:groups_of_terms: {d: 2, groups: 2, terms: 1, tied: 2, top: [1, 3], blur: 1e-15}
          - strategies:groups_of_terms: {d: [2, 3], groups: 4, terms: 1, tied: 3, blur: 8e-12}
          - strategies:groups_of_terms: {d: 2, groups: 3, terms: 1, tied: 2, top: -990, blur: 1e-12}
          - strategies:groups_of_terms: {d: [2, 3], groups: 2, terms: 1, pattern: first zero}
          - strategies:groups_of_terms: {d: [2, 3], groups: 2, terms: 1, pattern: cancelling}
          - strategies:groups_of_terms: {d: [2, 3], groups: 3, terms: 2, reach: 100000}
          - {strategies:groups_of_terms: {d: 2, groups: 2, terms: 2, reach: 0}, hidden: 0}
          - {strategies:groups_of_terms: {d: 12, groups: 5, terms: 5, tied: 5, top: 990}, hidden: 0}
      - name: the same term twice
        points: 1
        call: calls:with_shared_terms
        expect: {reference: {rtol: 1e-7, atol: 1e-7}}
        public: 1
        hidden: 1
        given:
          - strategies:shared_terms: {members: [[0, 1, 0], [2]], leader: 0}
          - strategies:shared_terms: {members: [[0, 1], [2, 0], [1]], leader: 1}
          - strategies:shared_terms: {members: [[0], [0, 0, 0, 0, 0]], leader: 1}
          - strategies:shared_terms: {members: [[0, 0], [0]], leader: 1}
    hints: hints/max_of_sums.yaml

  compose:
    signature: >-
      (slopes: Vector, offsets: Vector, g, grad_g, A: Matrix, x: Vector) -> tuple[float, Vector, bool]
    prompt: |
      If $g$ is convex, so is $h(x) = \varphi(g(Ax))$, provided that $\varphi$ is convex and
      *non-decreasing*: it never falls, anywhere on the real line. Let $\varphi(u)$ be the largest
      of `slopes[k] * u + offsets[k]`. Return $h(x)$, the gradient of $h$ at `x`, and whether
      $\varphi$ is non-decreasing. `A` need not be square.

      Example: `compose(np.array([-1.0, 2.0]), np.zeros(2), lambda z: z @ z, lambda z: 2 * z,
      np.array([[3.0]]), np.array([1.0]))` returns `(18.0, [36.0], False)`.
    promises: At $g(Ax)$, one piece of $\varphi$ is clearly the largest.
    reference: reference.properties:compose
    require:
      - max(A.shape) <= 6 and all(slope == 0 or abs(slope) >= 0.01 for slope in slopes)
      - promises:one_piece_leads
    tests:
      - name: the chain rule
        points: 4
        public: 1
        hidden: 2
        given:
          - {strategies:compositions: {kind: rising, m: 1, d: 1, pieces: 2}, hidden: 1}
          - {strategies:compositions: {kind: rising, m: 2, d: 2, pieces: 3}, where: (A != A.T).any()}
          - strategies:compositions: {kind: rising, m: [1, 2], d: [3, 5]}
          - strategies:compositions: {kind: [rising, falling here], m: [4, 5], d: [1, 3]}
      - name: when the rules apply
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:compositions: {kind: flat elsewhere, m: [1, 2], d: [1, 2]}
          - strategies:compositions: {kind: flat here, m: [1, 2], d: [1, 2]}
          - strategies:compositions: {kind: flat, m: [1, 2], d: [1, 2], pieces: [1, 2]}
          - strategies:compositions: {kind: falling elsewhere, m: [1, 2], d: [1, 2]}
          - strategies:compositions: {kind: barely falling elsewhere, m: [1, 2], d: [1, 2]}
          - strategies:compositions: {kind: distantly falling elsewhere, m: [1, 2], d: [1, 2]}
          - strategies:compositions: {kind: falling here, m: [1, 2], d: [1, 2]}
          - strategies:compositions: {kind: "flat here, falling elsewhere", m: [1, 2], d: [1, 2]}
          - strategies:compositions: {kind: "flat elsewhere, falling here", m: [1, 2], d: [1, 2]}
          - strategies:compositions: {kind: falling everywhere, m: [1, 2], d: [1, 2], pieces: [1, 3]}
      - name: edge cases
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:compositions: {kind: rising, m: [1, 2], d: [1, 2], pieces: 1}
          - strategies:compositions: {kind: parallel, m: [1, 2], d: [1, 2], pieces: 3}
          - strategies:compositions: {kind: barely rising, m: [1, 2], d: [1, 2]}
          - strategies:compositions: {kind: rising, m: [1, 2], d: [1, 2], top: [-9000, -2000], level: -500}
          - strategies:compositions: {kind: rising, m: [1, 2], d: [1, 2], pieces: 3, top: 1000, lead: 0.0011}
            where: (slopes * g(A @ x) + offsets).argmax() == 1
          - strategies:compositions: {kind: rising, m: 6, d: 6, pieces: 12, height: 1000}
            where: (slopes * g(A @ x) + offsets).argmax() > 8
          - strategies:compositions: {kind: rising, m: [2, 3], d: [2, 3], top: 0, height: 0.000000123}
          - strategies:compositions: {kind: rising, m: [2, 3], d: [2, 3], top: 0, height: 0.00123457}
            public: 2
            vary: [A, x, offsets]
          - strategies:compositions: {kind: rising, m: [2, 3], d: [2, 3], pattern: first zero}
          - strategies:compositions: {kind: rising, m: [2, 3], d: [2, 3], pattern: cancelling}
          - strategies:compositions: {kind: steep, m: [1, 2], d: [1, 2], pieces: 3, top: 1000000}
          - strategies:compositions: {kind: steep elsewhere, m: [1, 2], d: [1, 2], pieces: 3}
          - strategies:compositions: {kind: "steep, barely falling elsewhere", m: [1, 2], d: [1, 2], top: 1000000}
          - strategies:compositions: {kind: rising, m: [1, 2], d: [1, 2], pieces: 3, top: 10000000, lead: 0.0011}
            where: (slopes * g(A @ x) + offsets).argmax() == 1
    hints: hints/compose.yaml

  partial_min:
    signature: "(Q: Matrix, k: int) -> tuple[Matrix, bool]"
    prompt: |
      Let $f(z) = z^\top Q z$ with $z = (x, y)$, where $x$ is the first `k` entries. Return the
      symmetric `(k, k)` matrix $S$ with $\min_y f(x, y) = x^\top S x$, and whether $f$ is *jointly
      convex*, that is, convex in $z$. $Q$ may be singular, so take an eigenvalue within $10^{-8}$
      of zero for zero.

      Example: `partial_min(np.array([[1.0, -2.0], [-2.0, 1.0]]), 1)` returns `([[-3.0]], False)`:
      $x^2 - 4xy + y^2$ is least at $y = 2x$.
    promises: $Q$ is symmetric, and its block for $y$ is positive definite.
    erratum: Being convex in $x$ and in $y$, one at a time, is not enough.
    reference: reference.properties:partial_min
    require:
      - 1 <= k < len(Q) <= 6 and abs(Q).max() <= 10 and (Q == Q.T).all()
      - np.linalg.eigvalsh(Q[k:, k:])[0] >= 0.1
      - promises:both_matrices_are_clear
    tests:
      - name: minimising out y
        points: 4
        public: 1
        hidden: 2
        given:
          - {strategies:quadratic_forms: {kind: definite, k: 1, others: 1}, hidden: 1}
          - strategies:quadratic_forms: {kind: definite, k: 1, others: [2, 5]}
          - strategies:quadratic_forms: {kind: definite, k: 2, others: 2}
          - strategies:quadratic_forms: {kind: definite, k: [3, 4], others: [1, 2]}
      - name: joint convexity
        points: 3
        public: 1
        hidden: 2
        given:
          - strategies:quadratic_forms: {kind: one negative, k: 1, others: 1}
            where: Q[0, 0] > 0
          - strategies:quadratic_forms: {kind: one negative, k: 2, others: [2, 4]}
            where: exactly_psd(Q[:k, :k])
          - strategies:quadratic_forms: {kind: two negative, k: [2, 3]}
          - strategies:quadratic_forms: {kind: small blocks pass, k: [3, 5], others: 1}
          - strategies:quadratic_forms: {kind: definite, k: 2, others: 1}
      - name: edge cases
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:quadratic_forms: {kind: singular, k: 1, others: [1, 2]}
          - {strategies:quadratic_forms: {kind: singular, k: [3, 4], others: 2}, public: 3, hidden: 3}
          - strategies:quadratic_forms: {kind: zero, k: 2, others: [1, 2], coupled: false}
          - strategies:quadratic_forms: {kind: zero corner, k: [2, 3], others: [1, 2], coupled: false}
          - strategies:quadratic_forms: {kind: zero corner, k: [2, 3], others: [1, 2]}
          - strategies:generic_forms: {k: 1, others: 5, in_y: [0.101, 0.11]}
          - strategies:generic_forms: {k: 2, others: 4, in_y: [0.101, 9]}
          - strategies:generic_forms: {k: 1, others: 5, in_y: [0.101, 20]}
          - strategies:generic_forms: {k: 5, others: 1, in_x: [0.000003, 0.00003], in_y: [0.101, 0.11]}
          - strategies:generic_forms: {k: [1, 2], others: [1, 2], in_x: [0.01, 0.3], in_y: [0.2, 0.5], barely_bent: true}
          - strategies:generic_forms: {k: 3, others: 3, in_x: [0.01, 5], in_y: [3, 7], barely_bent: true}
          - strategies:extreme_forms: {k: 1, others: 1, convex: true, stiffness: 0}
          - strategies:extreme_forms: {k: [1, 4], others: 2, convex: true}
          - strategies:extreme_forms: {k: 1, others: 5, convex: true}
          - strategies:extreme_forms: {k: 5, others: 1, convex: false, stiffness: 0}
          - strategies:extreme_forms: {k: [1, 3], others: 3, convex: false}
          # S is zero but for rounding, whose sign depends on the method, so there are several.
          - strategies:quadratic_forms: {kind: zero, k: [1, 3], others: [2, 3]}
            where: np.linalg.eigvalsh(reference(Q, k)[0])[0] < 0
            public: 5
            hidden: 2
          # Singular matrices are built above, where they can be exact.
          - strategies:generic_forms: {k: [1, 3], others: [1, 3]}
            where: abs(np.linalg.eigvalsh(Q)).min() > 1e-6
            vary: {Q: [-10, 10]}
    hints: hints/partial_min.yaml
