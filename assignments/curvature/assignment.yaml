grader: 1
title: Lipschitz, smooth and strongly convex functions
seed: 1
slips: 0.75
introduction: |
  `f(x)` takes one vector and returns a float, `grad(x)` returns its gradient $\nabla f(x)$, and
  `hess(x)` its symmetric *Hessian*. $\|x\|$ is the Euclidean norm, and $x^*$ the minimiser. A *box*
  is the set of $x$ with `lo <= x <= hi` in every coordinate.

functions:
  steepest_slope:
    signature: "(f, xs: Matrix, p: float) -> float"
    prompt: |
      The norm $\|v\|_p$ is the sum of the entries' absolute values for $p = 1$, the Euclidean norm
      for $p = 2$, and the largest absolute value for $p = \infty$. Return the largest
      $|f(x) - f(y)| / \|x - y\|_p$ over all pairs of different points among the rows of `xs`. Rows
      may repeat.

      Example: `steepest_slope(lambda x: x[0] + x[1], np.array([[0.0, 0.0], [1.0, 3.0]]), 1)`
      returns `1.0`.
    promises: "`p` is 1, 2 or `np.inf`, and some rows differ."
    reference: reference.curvature:steepest_slope
    require: [promises:separate_rows]
    facts: {because: explanations:steepest_pair}
    tests:
      - name: the Euclidean norm
        points: 4
        public: 5
        given: &scattered
          strategies:bent_planes: {d: [1, 3]}
          xs: {array: {shape: [[2, 5], d], entries: [-4, 4]}}
          p: 2
          where: len(np.unique(xs)) == xs.size
          vary: []
      - name: other norms
        points: 4
        given:
          - {<<: *scattered, strategies:bent_planes: {d: [2, 4]}, p: 1}
          - {<<: *scattered, strategies:bent_planes: {d: [2, 4]}, p: .inf}
      - name: edge cases
        points: 2
        given:
          # On so small a grid, rows repeat and share entries.
          - strategies:bent_planes: {d: [1, 2]}
            xs: {array: {shape: [[2, 5], d], choices: [-1.0, 0.0, 1.0]}}
            p: &any_norm {choice: [1, 2, .inf]}
            public: 6
            vary: []
          - strategies:bent_planes: {d: [1, 6], scale: [0.001, 1000]}
            xs: {array: {shape: [[2, 12], d], entries: [-20, 20]}}
            p: *any_norm
    hints: hints/steepest_slope.yaml

  is_lipschitz:
    signature: "(f, L: float, lo: Vector, hi: Vector) -> bool"
    prompt: |
      `f` is *$L$-Lipschitz* if $|f(x) - f(y)| \le L \|x - y\|$ for all $x$ and $y$. Return whether
      that holds on the box, by trying at least 500 uniform random pairs of its points. Allow no
      more than $10^{-4}$ for rounding.

      Example: `is_lipschitz(lambda x: x[0]**2, 3.0, np.array([0.0]), np.array([5.0]))` returns
      `False`: from 4 to 5, `f` changes by 9.
    promises: &clear_verdict The inequality holds with room to spare, or fails on at least 5% of pairs.
    reference: reference.curvature:is_lipschitz
    budget: {f: 50000}
    require: [promises:clear_lipschitz_case]
    facts: {because: explanations:lipschitz}
    tests:
      - name: one dimension
        points: 4
        public: 4
        hidden: 4
        given:
          - strategies:lipschitz_questions: {holds: true, kind: [line, kink, parabola, wave]}
          - strategies:lipschitz_questions: {holds: false, kind: [line, kink, parabola, wave]}
      - name: every direction
        points: 4
        hidden: 3
        given:
          - strategies:lipschitz_questions: {holds: true, kind: [tilted, diagonal, cone]}
          - {strategies:lipschitz_questions: {holds: true, kind: diagonal, room: [30, 50]}, public: 1, hidden: 1}
          - strategies:lipschitz_questions: {holds: false, kind: [tilted, diagonal, cone]}
      - name: the whole box
        points: 4
        public: 4
        hidden: 4
        given:
          - strategies:lipschitz_questions: {holds: true, kind: [parabola, cone], scale: [0.1, 10], unit: [0.1, 10]}
          - strategies:lipschitz_questions: {holds: false, kind: [shallow, near miss, rim, corner]}
          - strategies:lipschitz_questions: {holds: false, kind: rim, unit: [0.1, 10], level: [-5, 5]}
            public: 6
    hints: [hints/random_pairs.yaml, hints/is_lipschitz.yaml]

  is_smooth:
    signature: "(grad, L: float, lo: Vector, hi: Vector) -> bool"
    prompt: |
      $f$ is *$L$-smooth* if $\|\nabla f(x) - \nabla f(y)\| \le L \|x - y\|$ for all $x$ and $y$.
      Return whether that holds on the box, by trying at least 500 uniform random pairs of its
      points. Allow no more than $10^{-4}$ for rounding.

      Example: `is_smooth(lambda x: 2 * x, 3.0, np.array([0.0]), np.array([5.0]))` returns `True`.
    promises: *clear_verdict
    erratum: >
      $f$ need not be convex, so an upper bound on its curvature is not enough: $-x^2$ is not
      1-smooth.
    reference: reference.curvature:is_smooth
    budget: {grad: 50000}
    require: [promises:clear_smoothness_case]
    facts: {because: explanations:smooth}
    tests:
      - name: convex functions
        points: 4
        public: 5
        given:
          - strategies:smoothness_questions: {holds: true, kind: [parabola, logistic, trough, skew ridge, round]}
          - strategies:smoothness_questions: {holds: false, kind: [parabola, logistic, trough, ridge, round]}
          - {strategies:smoothness_questions: {holds: true, kind: [parabola, round], room: [30, 50]}, public: 2, hidden: 2}
      - name: non-convex functions
        points: 4
        hidden: 3
        given:
          - strategies:smoothness_questions: {holds: true, kind: [concave, saddle, wave]}
          - strategies:smoothness_questions: {holds: false, kind: [concave, saddle, wave]}
      - name: the whole box
        points: 4
        public: 4
        hidden: 4
        given:
          - strategies:smoothness_questions: {holds: true, kind: quartic, scale: [0.1, 10], unit: [0.1, 10]}
          - strategies:smoothness_questions: {holds: false, kind: [shallow, near miss, rim, corner]}
          - strategies:smoothness_questions: {holds: false, kind: rim, unit: [0.1, 10]}
            public: 6
    hints: [hints/random_pairs.yaml, hints/is_smooth.yaml]

  is_strongly_convex:
    signature: "(f, grad, alpha: float, lo: Vector, hi: Vector) -> bool"
    prompt: |
      `f` is *$\alpha$-strongly convex* if
      $f(y) \ge f(x) + \nabla f(x) \cdot (y - x) + \frac{\alpha}{2} \|y - x\|^2$ for all $x$ and
      $y$. Return whether that holds on the box, by trying at least 500 uniform random pairs of its
      points. Allow no more than $10^{-4}$ for rounding.

      Example: `is_strongly_convex(lambda x: x @ x, lambda x: 2 * x, 3.0, np.array([0.0]),
      np.array([1.0]))` returns `False`: with $x = 0$ and $y = 1$, the sides are 1 and 1.5.
    promises: *clear_verdict
    erratum: >
      $f$ need not be convex, so a gradient that changes fast is not enough: think of $-x^2$.
    reference: reference.curvature:is_strongly_convex
    budget: {f: 50000, grad: 50000}
    require: [promises:clear_strong_convexity_case]
    facts: {because: explanations:strongly_convex}
    tests:
      - name: convex functions
        points: 5
        hidden: 3
        given:
          - strategies:strong_convexity_questions: {holds: true, kind: [half square, round, valley]}
          - strategies:strong_convexity_questions: {holds: true, kind: [half square, round, valley], room: [2.5, 3.5]}
          - {strategies:strong_convexity_questions: {holds: true, kind: round, room: [30, 50]}, public: 1, hidden: 1}
          - strategies:strong_convexity_questions: {holds: false, kind: [half square, round, flat bottom]}
      - name: bowls and saddles
        points: 5
        public: 4
        hidden: 4
        given:
          - {strategies:strong_convexity_questions: {holds: true, kind: [valley, hillside]}, public: 2}
          - strategies:strong_convexity_questions: {holds: false, kind: [valley, hillside, concave, gentle cap, saddle]}
            public: 5
            hidden: 5
      - name: the whole box
        points: 4
        public: 4
        hidden: 4
        given:
          - strategies:strong_convexity_questions: {holds: true, kind: cosines, scale: [0.1, 10], unit: [0.1, 10]}
          - strategies:strong_convexity_questions: {holds: false, kind: [shallow, near miss, rim, corner]}
          - strategies:strong_convexity_questions: {holds: false, kind: gutter, unit: [0.1, 10], level: [-5, 5]}
            public: 6
    hints: [hints/random_pairs.yaml, hints/is_strongly_convex.yaml]

  quadratic_bounds:
    signature: "(f, grad, x: Vector, y: Vector, alpha: float, L: float) -> tuple[float, float]"
    prompt: |
      `f` is $\alpha$-strongly convex and $L$-smooth, so it lies between two parabolas that have its
      value and its gradient at `x`. The lower one has curvature $\alpha$ in every direction, and
      the upper one $L$. Return their heights at `y`, as `(lower, upper)`.

      Example: `quadratic_bounds(lambda x: x @ x, lambda x: 2 * x, np.array([1.0]), np.array([3.0]),
      1.0, 4.0)` returns `(7.0, 13.0)`. The tangent is at 5 there.
    reference: reference.curvature:quadratic_bounds
    tests:
      - name: the two parabolas
        points: 6
        public: 5
        given:
          strategies:curved_functions: {d: [1, 4]}
          x: &point {array: {shape: [d], entries: [-4, 4]}}
          y: *point
          vary: []
      - name: edge cases
        points: 2
        given:
          strategies:curved_functions:
            kind: [loose, alpha is zero, equal constants]
            d: [1, 8]
            scale: [0.001, 1000]
          x: *point
          y: *point
    hints: hints/quadratic_bounds.yaml

  hessian_constants:
    signature: "(hess, xs: Matrix) -> tuple[float, float]"
    prompt: |
      The eigenvalues of a Hessian are curvatures. Return the best `(alpha, L)` for the Hessians at
      the rows of `xs`: the smallest of all their eigenvalues, which may be negative, and the
      largest absolute value of any.

      Example: `hessian_constants(lambda x: np.diag([x[0], 2.0]), np.array([[-3.0, 0.0], [1.0,
      0.0]]))` returns `(-3.0, 3.0)`.
    reference: reference.curvature:hessian_constants
    require: [promises:curvatures_differ]
    facts: {because: explanations:extreme_rows}
    tests:
      - name: convex functions
        points: 4
        public: 5
        given:
          strategies:hessians: {kind: convex, d: [2, 3]}
          xs: &rows {array: {shape: [[2, 5], d], entries: [-3, 3]}}
          vary: []
      - name: negative curvature
        points: 4
        public: 6
        given: {strategies:hessians: {kind: [concave, indefinite], d: [2, 3]}, xs: *rows, vary: []}
      - name: edge cases
        points: 2
        given:
          strategies:hessians: {kind: [convex, concave, indefinite], d: [1, 5], scale: [0.0001, 1000]}
          xs: {array: {shape: [[1, 20], d], entries: [-3, 3]}}
    hints: hints/hessian_constants.yaml

  quadratic_constants:
    signature: "(H: Matrix, R: float) -> tuple[float, float, float]"
    prompt: |
      For $f(x) = x^\top H x$, return `(alpha, L, G)`: the largest strong convexity constant, the
      smallest smoothness constant, and the smallest Lipschitz constant on the ball $\|x\| \le R$.
      If $H$ is singular, `alpha` is 0.

      Example: `quadratic_constants(np.array([[3.0]]), 10.0)` returns `(6.0, 6.0, 60.0)`.
    promises: $H$ is symmetric with no negative eigenvalue, and $R > 0$.
    reference: reference.curvature:quadratic_constants
    require: [exactly_psd(H), promises:eigenvalues_differ]
    facts: {because: explanations:eigenvalues}
    tests:
      - name: diagonal matrices
        points: 3
        given: {H: {strategies:diagonal_matrices: {d: [2, 4]}}, R: &radius {float: [0.1, 10]}, vary: []}
      - name: any positive definite matrix
        points: 5
        public: 4
        given:
          d: {int: [2, 4]}
          H: {array: {shape: [d, d], entries: [-30, 30], definite: true}}
          R: *radius
          vary: []
      - name: edge cases
        points: 2
        cases:
          - {H: [[1, 1], [1, 1]], R: 3}
          - {H: [[0]], R: 2}
        given:
          - d: {int: [1, 6]}
            H: {array: {shape: [d, d], entries: [-30, 30], semidefinite: true}}
            R: {float: [0.001, 1000]}
          # A small determinant is no sign of a singular matrix.
          - {H: {array: {shape: [5, 5], entries: [-0.01, 0.01], definite: true}}, R: *radius, vary: [], public: 1}
    hints: hints/quadratic_constants.yaml

  contraction:
    signature: "(alpha: float, L: float, eta: float) -> float"
    prompt: |
      A gradient step of size $\eta$ goes from $x_0$ to $x_1 = x_0 - \eta \nabla f(x_0)$. Return the
      smallest $q$ such that $\|x_1 - x^*\| \le q \|x_0 - x^*\|$, from every start and for every
      $\alpha$-strongly convex, $L$-smooth function. The worst such function is a parabola
      $c x^2 / 2$. A long step diverges, so $q$ may exceed 1.

      Example: `contraction(1.0, 4.0, 0.25)` returns `0.75`, which $x^2 / 2$ attains.
    promises: $0 < \alpha \le L$ and $\eta > 0$.
    reference: reference.rates:contraction
    tests:
      - name: short steps
        points: 3
        public: 4
        given: &short_steps
          alpha: {float: [0.1, 10]}
          L: {float: [2 * alpha, 20 * alpha]}
          eta: {float: [0.1 / L, 1.3 / L]}
          vary: []
      - name: long steps
        points: 3
        given:
          - {<<: *short_steps, eta: {float: [2 / (alpha + L), 2 / L]}}
          - {<<: *short_steps, eta: {float: [2 / L, 6 / L]}}
      - name: edge cases
        points: 2
        cases:
          - {alpha: 2, L: 2, eta: 0.5}
          - {alpha: 1, L: 3, eta: 0.5}
          - {alpha: 1, L: 4, eta: 0.5}
        given:
          alpha: {float: [0.001, 100]}
          L: {float: [alpha, 1000 * alpha]}
          eta: {float: [0.001 / L, 100 / L]}
    hints: hints/contraction.yaml

  minimize_strong:
    signature: "(grad, x0: Vector, alpha: float, L: float, T: int) -> Vector"
    prompt: |
      $f$ is $\alpha$-strongly convex and $L$-smooth, and need not be quadratic. Return a point $x$
      with $\|x - x^*\| \le (1 - \alpha/L)^T \|x_0 - x^*\|$. Descent can find one in $T$ steps, and
      `contraction` tells which step sizes will do. Any method is right that meets this bound on
      every such function, within the budget.

      Example: for $f(x) = x^2 / 2$ with `x0` at 8, $\alpha = 1$, $L = 2$ and $T = 3$, any point
      from $-1$ to 1 is right.
    promises: $2 \le L/\alpha \le 100$ and $1 \le T \le 200$.
    reference: reference.descent:minimize_strong
    budget: {grad: T + 1}
    expect:
      error: norm(result - x_star)
      at_most: ((1 - alpha / L) ** T + 1e-9) * norm(x0 - x_star)
      slack: 0
    plot: convergence
    require:
      - 2 <= L / alpha <= 100 and (1 - alpha / L) ** T >= 1e-3
      - promises:strongly_convex_and_smooth
    tests:
      - name: quadratics
        points: 4
        public: 4
        given: {strategies:strong_problems: {kind: [axes, turned], d: [2, 4], ratio: [4, 10], T: [10, 25]}}
      - name: other functions
        points: 4
        given:
          - strategies:strong_problems: {kind: log cosh, d: [2, 4], ratio: [4, 20], T: [10, 40]}
          - {strategies:strong_problems: {kind: banded, d: 4, ratio: 25, T: 150}, public: 1, hidden: 1}
      - name: no room to spare
        points: 4
        public: 4
        given:
          strategies:strong_problems: {kind: [flat start, steep start], d: 2, ratio: [2, 20], T: [3, 6]}
      - name: edge cases
        points: 4
        public: 2
        hidden: 2
        given:
          - strategies:strong_problems: {kind: [flat start, steep start], d: 2, ratio: [2, 100], T: 1}
          - strategies:strong_problems: {kind: [flat start, log cosh], d: [1, 8], ratio: [40, 100], T: 200}
          - strategies:strong_problems: {kind: axes, d: 2, ratio: 3, T: 16, scale: [0.0001, 0.0002]}
          - strategies:strong_problems: {kind: axes, d: 2, ratio: 5, T: 10, unit: [0.01, 1000]}
    hints: hints/minimize_strong.yaml
