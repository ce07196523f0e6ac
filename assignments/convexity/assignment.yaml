grader: 1
title: Recognising convex functions
seed: 1
slips: 0.75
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
    tests:
      - name: one variable
        points: 3
        given:
          strategies:formulas: {d: 1}
          x: &point {array: {shape: [d], entries: [-3, 3]}}
          where: x.all()
          vary: []
      - name: several variables
        points: 5
        public: 4
        given: {strategies:formulas: {d: [2, 4]}, x: *point, where: x.all(), vary: []}
      - name: edge cases
        points: 2
        given: &edge_points
          - {strategies:formulas: {d: [1, 5]}, x: *point, public: 1, hidden: 2}
          - {strategies:formulas: {d: [2, 3]}, x: {array: {shape: [d], choices: [-1.0, 0.0, 1.0]}}, vary: []}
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
    tests:
      - name: one variable
        points: 3
        given: {strategies:formulas: {d: 1}, x: *point, where: x.all(), vary: []}
      - name: mixed derivatives
        points: 5
        public: 4
        given: {strategies:formulas: {d: [2, 4]}, x: *point, where: x.all(), vary: []}
      - name: edge cases
        points: 2
        given: *edge_points
    hints: hints/numerical_hessian.yaml

  tangent:
    signature: "(f, grad, w: Vector, u: Vector) -> float"
    prompt: |
      The plane that is *tangent* to `f` at `w` has the same value and gradient as `f` there. Return
      its height at `u`.

      Example: `tangent(lambda x: x @ x, lambda x: 2 * x, np.array([1.0]), np.array([3.0]))` returns
      `5.0`: the line starts at 1, and rises with slope 2.
    reference: reference.derivatives:tangent
    tests:
      - name: any point
        points: 4
        public: 5
        given: {strategies:formulas: {d: [1, 4]}, w: *point, u: *point, vary: []}
      - name: a step downhill
        points: 2
        given: {strategies:downhill_steps: {d: [2, 4]}}
      - name: edge cases
        points: 2
        given: {strategies:formulas: {d: [1, 8], scale: [0.001, 1000]}, w: *point, u: *point}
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
    require: [promises:gaps_are_clear]
    facts: {because: explanations:lowest_chord}
    tests:
      - name: the three verdicts
        points: 4
        public: 6
        hidden: 6
        given:
          strategies:formulas: {kind: [bowl, logistic, logarithm], d: [1, 2]}
          xs: &rows {array: {shape: [[2, 3], d], choices: [0.5, 1.0, 1.5, 2.0, 3.0]}}
          lams: &inner_weights {array: {shape: [[1, 3]], choices: [0.2, 0.3, 0.5, 0.75]}}
          where: len(np.unique(xs, axis=0)) == len(xs)
          vary: []
      - name: chords that do not count
        points: 3
        given:
          - strategies:formulas: {kind: [bowl, logarithm], d: [1, 2]}
            xs: *rows
            lams: {array: {shape: [[2, 4]], choices: [0.0, 0.3, 0.5, 1.0]}}
            where: (0 in lams or 1 in lams) and len(np.unique(xs, axis=0)) == len(xs)
            public: 6
            vary: []
          - strategies:formulas: {kind: [bowl, logarithm], d: [1, 2]}
            xs: {array: {shape: [[3, 4], d], choices: [1.0, 2.5]}}
            lams: *inner_weights
            where: len(np.unique(xs, axis=0)) < len(xs)
            vary: []
      - name: every chord counts
        points: 4
        given: {strategies:chord_traps: {}, public: 11, hidden: 11}
      - name: edge cases
        points: 3
        given:
          # Rounding tips the chords of an affine function either way.
          - strategies:formulas: {kind: affine, d: [1, 3]}
            xs: {array: {shape: [[2, 3], d], entries: [-3, 3]}}
            lams: *inner_weights
            public: 5
            vary: []
          - strategies:formulas: {kind: affine, d: 2}
            xs: {array: {shape: [2, d], entries: [-3, 3]}}
            lams: [0.5]
            where: f(xs[0]) + f(xs[1]) > 2 * f(xs.mean(axis=0))
            public: 2
            hidden: 2
            vary: []
          - strategies:formulas: {kind: small cubic, d: [1, 2]}
            xs: {array: {shape: [[2, 6], d], choices: [-2.0, -1.0, 0.0, 1.0, 2.0]}}
            lams: {array: {shape: [[1, 5]], choices: [0.0, 0.01, 0.25, 0.5, 0.75, 0.99, 1.0]}}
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
    require: [promises:tangents_are_clear]
    facts: {because: explanations:highest_tangent}
    tests:
      - name: curved functions
        points: 6
        public: 4
        hidden: 4
        given:
          - strategies:first_order_problems: {kind: [bowl, logarithm, cubic, well], d: 1}
          - strategies:first_order_problems: {kind: [bowl, trough, saddle, hillside], d: [2, 4]}
      - name: flat and nearly flat
        points: 3
        given:
          - {strategies:first_order_problems: {kind: [affine, shallow], d: [1, 4]}, public: 4}
          - {strategies:first_order_problems: {kind: [affine, dome], d: 2, level: [-500, 500]}, public: 2}
      - name: the whole box
        points: 5
        given:
          - {strategies:first_order_problems: {kind: only on the box, d: [1, 4]}, public: 2, hidden: 3}
          - strategies:first_order_problems: {kind: &local [bump, edge, corner, ring], d: [2, 4]}
            public: 8
            hidden: 8
          - {strategies:first_order_problems: {kind: faint, d: [2, 4]}, public: 5}
          - strategies:first_order_problems: {kind: [only on the box, cubic, bump], d: [1, 2], unit: [0.03, 30]}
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
    require: [promises:hessians_are_clear]
    facts: {because: explanations:least_curvature}
    tests:
      - name: any direction
        points: 6
        given:
          - strategies:second_order_problems: {kind: [bowl, logarithm, cubic, dome, saddle], d: 2}
            public: 5
            hidden: 5
          - strategies:second_order_problems: {kind: [bowl, whole quadratic], d: [3, 4]}
            public: 8
            hidden: 8
      - name: flat and nearly flat
        points: 4
        given:
          - {strategies:second_order_problems: {kind: [trough, narrow saddle], d: 4}, public: 4}
          - {strategies:second_order_problems: {kind: [affine, shallow], d: [1, 2]}, public: 4}
      - name: the whole box
        points: 4
        given:
          - {strategies:second_order_problems: {kind: only on the box, d: [1, 4]}, public: 2, hidden: 3}
          - {strategies:second_order_problems: {kind: *local, d: [2, 4]}, public: 8, hidden: 8}
          - strategies:second_order_problems: {kind: [only on the box, cubic, bump], d: [1, 2], unit: [0.1, 10]}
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
    require: [promises:sums_tie_or_trail]
    tests:
      - name: one largest sum
        points: 5
        given:
          - {strategies:groups_of_terms: {d: [1, 2], groups: 2, terms: [1, 2]}, public: 4}
          - strategies:groups_of_terms: {d: [2, 3], groups: [3, 5], terms: [2, 4]}
      - name: ties
        points: 2
        given:
          - strategies:groups_of_terms: {d: [1, 2], groups: [2, 3], terms: [1, 2], tied: 2}
          - {strategies:groups_of_terms: {d: [2, 3], groups: 4, terms: 1, tied: 3}, public: 1}
      - name: edge cases
        points: 2
        given:
          - strategies:groups_of_terms: {d: [1, 2], groups: [1, 6], terms: [1, 2], top: [-2000, 0]}
          - strategies:groups_of_terms: {d: 2, groups: 3, terms: 1, top: [0, 1], gap: 0.004}
      - name: the same term twice
        points: 1
        call: calls:with_shared_terms
        expect: {reference: {}}
        given: {strategies:shared_terms: {d: [1, 2]}}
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
    require: [promises:one_piece_leads]
    facts: {because: explanations:leading_piece}
    tests:
      - name: the chain rule
        points: 5
        given:
          - &square
            strategies:inner_functions: {m: [1, 3]}
            d: {int: [m, m]}
            A: {array: {shape: [m, d], choices: [-2.0, -1.0, 1.0, 2.0, 3.0]}}
            x: {array: {shape: [d], entries: [-1, 1]}}
            pieces: {int: [2, 4]}
            slopes: {array: {shape: [pieces], choices: [0.25, 0.5, 1.5, 2.0, 3.0]}}
            offsets: {array: {shape: [pieces], entries: [-20, 20]}}
            public: 5
            vary: []
          - {<<: *square, d: {int: [1, 5]}, where: d != m, public: 2, hidden: 3}
      - name: when the rules apply
        points: 3
        given:
          <<: *square
          slopes: {array: {shape: [pieces], choices: [-1.0, -0.25, 0.0, 0.5, 2.0]}}
          public: 10
          hidden: 10
      - name: edge cases
        points: 2
        given:
          <<: *square
          pieces: {int: [1, 6]}
          slopes: {array: {shape: [pieces], choices: [-3.0, -0.01, 0.0, 0.01, 1.0, 50.0]}}
          offsets: {array: {shape: [pieces], entries: [-1000, 1000]}}
          vary: [A, x, slopes, offsets]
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
      - np.linalg.eigvalsh(Q[k:, k:])[0] >= 0.1
      - promises:both_matrices_are_clear
    facts: {because: explanations:least_eigenvalue}
    tests:
      - name: minimising out y
        points: 5
        public: 6
        given: {strategies:quadratic_forms: {kind: definite, k: [1, 3], others: [1, 3]}}
      - name: joint convexity
        points: 3
        public: 6
        hidden: 8
        given:
          strategies:quadratic_forms:
            kind: [definite, one negative, two negative, small blocks pass]
            k: [1, 3]
            others: [1, 2]
      - name: edge cases
        points: 2
        given:
          - {strategies:quadratic_forms: {kind: [singular, zero corner], k: [1, 4], others: [1, 2]}, public: 8}
          - n: {int: [2, 4]}
            k: {int: [1, n - 1]}
            Q: {array: {shape: [n, n], entries: [-5, 5], symmetric: true}}
    hints: hints/partial_min.yaml
