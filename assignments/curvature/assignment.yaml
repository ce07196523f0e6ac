grader: 1
title: Lipschitz, smooth and strongly convex functions
seed: 1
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
    require:
      - p in (1, 2, np.inf) and 2 <= len(xs) <= 40 and max(abs(f(x)) for x in xs) <= 1e3
      - promises:separate_rows
    tests:
      - name: the Euclidean norm
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:sampled_slopes: {p: 2, kind: falling, d: 1, n: 2}
          - {strategies:sampled_slopes: {p: 2, kind: rising, n: [3, 4]}, where: if_neighbours < 0.9 * answer}
          - {strategies:sampled_slopes: {p: 2, kind: falling, n: [8, 12]}, public: 0}
      - name: other norms
        points: 3
        public: 1
        hidden: 2
        given:
          - {strategies:sampled_slopes: {p: 1, n: [2, 4]}, where: if_euclidean > 1.05 * answer}
          - {strategies:sampled_slopes: {p: .inf, n: [2, 4]}, where: if_euclidean < 0.95 * answer}
          - strategies:sampled_slopes: {p: 1, d: [6, 9], n: [5, 8]}
          - strategies:sampled_slopes: {p: .inf, d: [6, 9], n: [5, 8]}
      - name: edge cases
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:sampled_slopes: {p: 2, kind: repeated, d: [1, 2], n: [2, 3]}
          - strategies:sampled_slopes: {p: 2, kind: aligned, d: [2, 3], n: [2, 3]}
          - strategies:sampled_slopes: {p: .inf, kind: adjacent, d: [1, 3], n: 3, spacing: 0.0101, height: 40}
          - strategies:sampled_slopes: {p: 1, kind: adjacent, d: 2, n: 2, spacing: 0.0101, centre: 1200, height: 0.001}
          - strategies:sampled_slopes: {p: 2, kind: adjacent, d: 1, n: 2, spacing: 0.0101, height: 0.0001, level: 990}
          - {strategies:sampled_slopes: {p: 2, n: 3, spacing: 10000, height: 0.1}, public: 2}
          - strategies:sampled_slopes: {p: 2, n: 3, height: 0, level: 3}
          - strategies:sampled_slopes: {p: 2, kind: last two, n: 40}
          - {strategies:sampled_slopes: {p: 2, kind: far apart, d: 4, n: 40}, hidden: 0}
          - {strategies:sampled_slopes: {p: 1, kind: falling, n: 40}, hidden: 0}
          - strategies:sampled_slopes: {p: 2, n: [3, 4], height: 0.01, level: -990}
          - {strategies:sampled_slopes: {p: 2, kind: two values, d: [2, 3], n: [6, 10]}, public: 3, hidden: 2}
          - strategies:sampled_slopes: {p: 1, kind: shuffled, d: [3, 4], n: [4, 6]}
          - strategies:sampled_slopes: {p: 2, kind: adjacent, d: 2, n: 3, spacing: 0.0101, centre: 1000000}
          - {strategies:sampled_slopes: {p: .inf, d: 12, n: 40, spacing: 0.0101, height: 20}, hidden: 0}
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
    require:
      - 0.1 <= L <= 100
      - promises:fair_box
      - promises:clear_lipschitz_case
    tests:
      - name: one dimension
        points: 4
        public: 1
        hidden: 1
        given:
          - {strategies:lipschitz_questions: {holds: true, kind: kink, box: centred}, hidden: 0}
          - {strategies:lipschitz_questions: {holds: true, kind: [wave, kink]}, public: 0, hidden: 2}
          - strategies:lipschitz_questions: {holds: false, kind: line, box: centred}
          - {strategies:lipschitz_questions: {holds: false, kind: wave}, hidden: 2}
          - strategies:lipschitz_questions: {holds: false, kind: large parabola, box: centred}
      - name: every direction
        points: 4
        public: 1
        hidden: 2
        given:
          - strategies:lipschitz_questions: {holds: true, kind: tilted}
          - {strategies:lipschitz_questions: {holds: true, kind: bowl}, hidden: 0}
          - strategies:lipschitz_questions: {holds: false, kind: tilted}
          - strategies:lipschitz_questions: {holds: false, kind: [cone, bowl]}
      - name: the whole box
        points: 4
        public: 1
        hidden: 1
        given:
          - {strategies:lipschitz_questions: {holds: true, kind: small parabola, box: narrow, constant: 0.1}, hidden: 0}
          - strategies:lipschitz_questions: {holds: true, kind: line, box: wide, constant: 100, tight: true}
          - {strategies:lipschitz_questions: {holds: true, kind: small parabola}, public: 0}
          - strategies:lipschitz_questions: {holds: false, kind: shallow}
          - strategies:lipschitz_questions: {holds: false, kind: near miss, box: centred}
          - {strategies:lipschitz_questions: {holds: false, kind: near miss, box: narrow, constant: 100}, hidden: 0}
          - strategies:lipschitz_questions: {holds: false, kind: raised}
          - strategies:lipschitz_questions: {holds: false, kind: line, box: narrow, constant: 0.1}
          - strategies:lipschitz_questions: {holds: false, kind: line, d: 4}
          - {strategies:lipschitz_questions: {holds: false, kind: faint, box: wide}, public: 4, hidden: 2}
          - {strategies:lipschitz_questions: {holds: true, kind: diagonal, tight: true}, hidden: 0}
          - {strategies:lipschitz_questions: {holds: false, kind: diagonal}}
          - {strategies:lipschitz_questions: {holds: false, kind: rim}, public: 3}
          - {strategies:lipschitz_questions: {holds: false, kind: rim, d: 3, box: centred}, hidden: 0}
          - {strategies:lipschitz_questions: {holds: false, kind: step}, public: 14, hidden: 6}
          - strategies:lipschitz_questions: {holds: false, kind: rim, box: narrow}
          - strategies:lipschitz_questions: {holds: false, kind: rim, box: wide, constant: 0.25}
          - strategies:lipschitz_questions: {holds: false, kind: raised, level: -1890}
          - strategies:lipschitz_questions: {holds: true, kind: line, box: narrow, constant: 0.1, tight: true, level: 990}
          - {strategies:lipschitz_questions: {holds: true, kind: line, box: narrow, constant: 0.1, tight: true, level: -990}, hidden: 0}
          - strategies:lipschitz_questions: {holds: true, kind: tilted, on_a_cliff: true}
          - {strategies:lipschitz_questions: {holds: true, kind: kink, box: narrow, on_a_cliff: true}, hidden: 0}
          - strategies:lipschitz_questions: {holds: false, kind: corner}
          - {strategies:lipschitz_questions: {holds: true, kind: thin, box: wide, tight: true}, hidden: 0}
          - strategies:lipschitz_questions: {holds: false, kind: thin, box: wide}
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
    require:
      - 0.1 <= L <= 100
      - promises:fair_box
      - promises:clear_smoothness_case
    tests:
      - name: convex functions
        points: 4
        public: 1
        hidden: 1
        given:
          - {strategies:smoothness_questions: {holds: true, kind: parabola, box: centred}, hidden: 0}
          - {strategies:smoothness_questions: {holds: true, kind: [logistic, ridge]}, public: 0, hidden: 2}
          - {strategies:smoothness_questions: {holds: true, kind: skew ridge}, hidden: 0}
          - {strategies:smoothness_questions: {holds: false, kind: parabola}, hidden: 2}
          - strategies:smoothness_questions: {holds: false, kind: trough}
          - strategies:smoothness_questions: {holds: false, kind: ridge}
      - name: non-convex functions
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:smoothness_questions: {holds: true, kind: saddle}
          - {strategies:smoothness_questions: {holds: true, kind: wave}, public: 0}
          - strategies:smoothness_questions: {holds: false, kind: concave, box: centred}
          - {strategies:smoothness_questions: {holds: false, kind: saddle}, hidden: 2}
          - strategies:smoothness_questions: {holds: false, kind: wave}
      - name: the whole box
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:smoothness_questions: {holds: true, kind: quartic, box: narrow, constant: 0.1}
          - strategies:smoothness_questions: {holds: true, kind: parabola, box: wide, constant: 100, tight: true}
          - strategies:smoothness_questions: {holds: false, kind: quartic}
          - strategies:smoothness_questions: {holds: false, kind: shallow}
          - strategies:smoothness_questions: {holds: false, kind: near miss, box: centred}
          - {strategies:smoothness_questions: {holds: false, kind: near miss, box: narrow, constant: 100}, hidden: 0}
          - strategies:smoothness_questions: {holds: false, kind: raised}
          - strategies:smoothness_questions: {holds: false, kind: parabola, box: narrow, constant: 0.1}
          - strategies:smoothness_questions: {holds: false, kind: parabola, d: 4}
          - {strategies:smoothness_questions: {holds: false, kind: faint, box: wide}, public: 4, hidden: 2}
          - {strategies:smoothness_questions: {holds: true, kind: round, tight: true}, hidden: 0}
          - {strategies:smoothness_questions: {holds: false, kind: round}}
          - {strategies:smoothness_questions: {holds: false, kind: diagonal}}
          - {strategies:smoothness_questions: {holds: false, kind: rim}, public: 3}
          - {strategies:smoothness_questions: {holds: false, kind: rim, d: 3, box: centred}, hidden: 0}
          - {strategies:smoothness_questions: {holds: false, kind: step}, public: 14, hidden: 6}
          - strategies:smoothness_questions: {holds: false, kind: rim, box: narrow}
          - strategies:smoothness_questions: {holds: false, kind: rim, box: wide, constant: 0.25}
          - strategies:smoothness_questions: {holds: true, kind: parabola, box: narrow, constant: 0.1, tight: true, level: -990}
          - strategies:smoothness_questions: {holds: true, kind: round, on_a_cliff: true}
          - {strategies:smoothness_questions: {holds: true, kind: parabola, box: narrow, on_a_cliff: true}, hidden: 0}
          - strategies:smoothness_questions: {holds: false, kind: corner}
          - {strategies:smoothness_questions: {holds: true, kind: thin, box: wide, tight: true}, hidden: 0}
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
    require:
      - 0.1 <= alpha <= 100
      - promises:fair_box
      - promises:clear_strong_convexity_case
    tests:
      - name: convex functions
        points: 5
        public: 1
        hidden: 1
        given:
          - {strategies:strong_convexity_questions: {holds: true, kind: half square, box: centred}, hidden: 0}
          - {strategies:strong_convexity_questions: {holds: true, kind: bowl}, public: 0, hidden: 2}
          - strategies:strong_convexity_questions: {holds: false, kind: half square, box: centred}
          - {strategies:strong_convexity_questions: {holds: false, kind: valley}, hidden: 2}
          - strategies:strong_convexity_questions: {holds: false, kind: flat bottom}
      - name: bowls and saddles
        points: 5
        public: 1
        hidden: 1
        given:
          - {strategies:strong_convexity_questions: {holds: true, kind: valley}, hidden: 2}
          - strategies:strong_convexity_questions: {holds: false, kind: concave, box: centred}
          - strategies:strong_convexity_questions: {holds: false, kind: saddle}
          - {strategies:strong_convexity_questions: {holds: false, kind: bowl}, hidden: 2}
      - name: the whole box
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:strong_convexity_questions: {holds: true, kind: cosines}
          - strategies:strong_convexity_questions: {holds: true, kind: half square, box: narrow, constant: 100, tight: true}
          - {strategies:strong_convexity_questions: {holds: true, kind: half square, box: wide, constant: 0.1, tight: true}, hidden: 0}
          - strategies:strong_convexity_questions: {holds: false, kind: shallow}
          - strategies:strong_convexity_questions: {holds: false, kind: near miss}
          - strategies:strong_convexity_questions: {holds: false, kind: raised}
          - strategies:strong_convexity_questions: {holds: false, kind: half square, box: wide, constant: 0.1}
          - strategies:strong_convexity_questions: {holds: false, kind: concave, box: narrow, constant: 2}
          - strategies:strong_convexity_questions: {holds: false, kind: half square, d: 4}
          - {strategies:strong_convexity_questions: {holds: false, kind: faint}, public: 6, hidden: 4}
          - {strategies:strong_convexity_questions: {holds: true, kind: round, tight: true}, hidden: 0}
          - {strategies:strong_convexity_questions: {holds: false, kind: round}}
          - {strategies:strong_convexity_questions: {holds: false, kind: diagonal}}
          - {strategies:strong_convexity_questions: {holds: false, kind: rim}, public: 3}
          - {strategies:strong_convexity_questions: {holds: false, kind: rim, d: 3, box: centred}, hidden: 0}
          - {strategies:strong_convexity_questions: {holds: false, kind: dent, box: wide}, public: 12, hidden: 4}
          - strategies:strong_convexity_questions: {holds: false, kind: steep rim, box: narrow}
          - strategies:strong_convexity_questions: {holds: false, kind: rim, box: wide, constant: 0.5}
          - strategies:strong_convexity_questions: {holds: false, kind: raised crest}
          - {strategies:strong_convexity_questions: {holds: false, kind: raised crest, level: -1980}, hidden: 0}
          # In one dimension some pairs are so close that rounding would swamp a quotient.
          - strategies:strong_convexity_questions: {holds: true, kind: round, box: narrow, constant: 0.1, tight: true, level: -990}
          - {strategies:strong_convexity_questions: {holds: true, kind: round, box: narrow, constant: 0.1, tight: true, level: 990}, hidden: 0}
          - strategies:strong_convexity_questions: {holds: true, kind: valley, on_a_cliff: true}
          - {strategies:strong_convexity_questions: {holds: true, kind: half square, box: narrow, on_a_cliff: true}, hidden: 0}
          - strategies:strong_convexity_questions: {holds: false, kind: hillside}
          - strategies:strong_convexity_questions: {holds: false, kind: corner}
          - {strategies:strong_convexity_questions: {holds: true, kind: thin, box: wide, tight: true}, hidden: 0}
          - strategies:strong_convexity_questions: {holds: false, kind: thin saddle, box: wide}
          - strategies:strong_convexity_questions: {holds: false, kind: walled crest}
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
    require:
      - 0 <= alpha <= L and len(x) <= 8
      - (reference(f, grad, x, y, alpha, L) - np.array(f(y))).prod() <= 1e-9
    tests:
      - name: the two parabolas
        points: 6
        public: 1
        hidden: 1
        given:
          - {strategies:sandwiches: {d: 1}, where: norm(y - x) > 2}
          - strategies:sandwiches: {d: [2, 3]}
          - strategies:sandwiches: {d: [5, 7]}
      - name: edge cases
        points: 2
        public: 1
        hidden: 1
        given:
          - strategies:sandwiches: {kind: alpha is zero}
          - strategies:sandwiches: {kind: equal constants}
          - strategies:sandwiches: {kind: affine}
          - strategies:sandwiches: {kind: level at x, move: 1}
          - strategies:sandwiches: {move: 0}
          - strategies:sandwiches: {d: [1, 2], move: 0.000000005, height: 50}
          - strategies:sandwiches: {d: [1, 2], move: 0.0005, height: 50}
          - strategies:sandwiches: {move: 100000, height: [1e-11, 1e-10]}
          - strategies:sandwiches: {d: 8, height: 10000}
          - {strategies:sandwiches: {height: [0.0001, 0.001]}, public: 2, vary: [x, y]}
          - strategies:sandwiches: {pattern: first zero}
          - strategies:sandwiches: {pattern: last zero}
          - strategies:sandwiches: {pattern: cancelling}
          - strategies:sandwiches: {pattern: negative}
          - strategies:sandwiches: {ease: 1000000}
          - strategies:sandwiches: {remote: 1000000}
          - {strategies:sandwiches: {d: [1, 2], move: 0.0000001, ease: 1000000}, hidden: 0}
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
    require:
      - 1 <= len(xs) <= 50
      - promises:plain_hessians
    tests:
      - name: convex functions
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:hessian_samples: {kind: convex, d: 2, n: 1}
          - strategies:hessian_samples: {kind: convex, d: 1, n: [2, 4]}
          - strategies:hessian_samples: {kind: convex, d: [2, 3], n: [3, 4]}
            where: reference(hess, xs[1:-1]) == reference(hess, xs)
          - {strategies:hessian_samples: {kind: convex, d: [4, 7], n: [5, 10]}, public: 0}
      - name: negative curvature
        points: 3
        public: 1
        hidden: 2
        given:
          - strategies:hessian_samples: {kind: concave, d: 2, n: [1, 3]}
          - strategies:hessian_samples: {kind: indefinite, d: [2, 3], n: [2, 4]}
            where: 0.1 < -reference(hess, xs)[0] < 0.9 * reference(hess, xs)[1]
          - {strategies:hessian_samples: {kind: indefinite, d: [4, 8], n: [5, 20]}, hidden: 1}
      - name: edge cases
        points: 3
        public: 1
        hidden: 1
        given:
          # With one row too, so that a slip about eigenvalues is not blamed on the rows.
          - {strategies:hessian_samples: {kind: convex, d: [2, 3], n: 1, least: 0}, hidden: 0}
          - {strategies:hessian_samples: {kind: convex, d: [2, 3], n: 1, size: 500, least: 0.0000004}, hidden: 0}
          - {strategies:hessian_samples: {kind: convex, d: [2, 3], n: 1, least: -0.0000004}, hidden: 0}
          - {strategies:hessian_samples: {kind: convex, d: 2, n: 1, size: 0.00002}, hidden: 0}
          - {strategies:hessian_samples: {kind: concave, d: 8, n: 1, size: 999}, hidden: 0}
          - strategies:hessian_samples: {kind: convex, d: [1, 2], n: 2, size: 0}
          - strategies:hessian_samples: {kind: convex, d: [2, 3], n: 2, least: 0}
          - strategies:hessian_samples: {kind: convex, d: [2, 3], n: 2, size: 500, least: 0.0000004}
          - strategies:hessian_samples: {kind: convex, d: [2, 3], n: 2, least: -0.0000004}
          - strategies:hessian_samples: {kind: convex, d: 2, n: 2, size: 0.00002}
          - strategies:hessian_samples: {kind: convex, d: 2, n: 2, size: 5, least: 990}
          - strategies:hessian_samples: {kind: concave, d: 8, n: 2, size: 999, change: 0.01}
          - strategies:hessian_samples: {kind: convex, d: 2, n: [3, 4], change: 0.0000003, late: true}
          - strategies:hessian_samples: {kind: convex, d: 2, n: [3, 4], spacing: 0.000001, late: true}
          - strategies:hessian_samples: {kind: convex, d: 8, n: 50, late: true}
          - {strategies:hessian_samples: {kind: concave, d: 3, n: 50, late: true}, hidden: 0}
          - {strategies:hessian_samples: {kind: convex, d: [3, 4], n: 50}, public: 8}
          - {strategies:hessian_samples: {kind: indefinite, d: [2, 3], n: [3, 4]}, vary: [xs]}
          - strategies:hessian_samples: {kind: convex, d: 2, n: [3, 4], spacing: 100000, late: true}
          - {strategies:hessian_samples: {kind: convex, d: 8, n: 50, size: 999, least: 0.0000004}, hidden: 0}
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
    require:
      - R > 0 and exactly_psd(H)
      - promises:plain_matrix
    tests:
      - name: diagonal matrices
        points: 3
        public: 1
        hidden: 2
        given:
          - strategies:quadratic_forms: {kind: diagonal, d: 1}
          - {strategies:quadratic_forms: {kind: diagonal, d: 3}, where: np.diag(H).argmin() > 0}
      - name: any positive definite matrix
        points: 4
        public: 2
        hidden: 2
        given:
          - strategies:quadratic_forms: {d: [2, 3], size: [100, 400]}
          - {strategies:quadratic_forms: {d: [4, 7], size: [8, 400]}, public: 1}
      - name: edge cases
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:quadratic_forms: {kind: singular, d: [2, 3], size: [100, 400]}
          - strategies:quadratic_forms: {kind: singular, d: 8, size: 1000}
          - strategies:quadratic_forms: {kind: zero, d: [1, 2]}
          - strategies:quadratic_forms: {kind: equal, d: [2, 3], R: [1e-7, 1e-6]}
          - strategies:quadratic_forms: {kind: nearly singular, d: [2, 4], size: [5, 9]}
          - strategies:quadratic_forms: {kind: nearly equal, d: [2, 8], size: [10, 1000]}
          - strategies:quadratic_forms: {d: [7, 8], size: [0.04, 0.06]}
          - {strategies:quadratic_forms: {d: 2, size: [1e-5, 3e-5], R: [1e6, 1e7]}, public: 2}
          - strategies:quadratic_forms: {kind: nearly singular, d: 8, size: 1000, R: [1e6, 1e7]}
          - strategies:quadratic_forms: {d: [2, 3], size: 1000, R: [1e-9, 1e-8]}
          - {strategies:quadratic_forms: {kind: diagonal, d: 8}, hidden: 0}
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
    require:
      - 0 < alpha <= L and eta > 0
    tests:
      - name: short steps
        points: 3
        public: 2
        hidden: 2
        given:
          - strategies:step_choices: {reach: [0.1, 0.9]}
          - {strategies:step_choices: {reach: [1.1, 1.3]}, public: 1}
      - name: long steps
        points: 3
        public: 1
        hidden: 2
        given:
          - {strategies:step_choices: {reach: [1.75, 1.9], ratio: [2, 3]}, where: eta * L < 2}
          - strategies:step_choices: {reach: [2.2, 6]}
      - name: edge cases
        points: 2
        public: 1
        hidden: 1
        cases:
          - {alpha: 2, L: 2, eta: 0.5}
          - {alpha: 1, L: 3, eta: 0.5}
          - {alpha: 1, L: 4, eta: 0.5}
          - {alpha: 1, L: 4, eta: 0.500002}
          - {alpha: 1, L: 1.000004, eta: 1}
        given:
          - strategies:step_choices: {reach: [0.1, 0.9], ratio: 1}
          - strategies:step_choices: {reach: [1.6, 3], ratio: 1}
          - strategies:step_choices: {reach: [1e-5, 3e-5], ratio: [5, 9]}
          - strategies:step_choices: {reach: [1e6, 1e7]}
          - strategies:step_choices: {reach: [0.5, 1.9], ratio: [1e6, 2e6]}
          - strategies:step_choices: {reach: [0.1, 0.9], alpha: [1e-12, 1e-11], digits: 8}
          - strategies:step_choices: {reach: [1.95, 3], alpha: [1e-12, 1e-11], digits: 8}
          - {strategies:step_choices: {reach: [0.1, 3], alpha: [1e10, 1e11], digits: 8}, public: 2}
          - strategies:step_choices: {reach: [2.1, 3], ratio: [1e12, 1e13], alpha: [1e-7, 1e-6]}
          - {strategies:step_choices: {reach: [0.1, 3]}, vary: [alpha, L, eta]}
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
      - 2 <= L / alpha <= 100 and len(x0) <= 8 and 1 <= T <= 200 and (1 - alpha / L) ** T >= 1e-6
      - promises:strongly_convex_and_smooth
    tests:
      - name: quadratics
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:strong_problems: {kind: axes, d: 2, ratio: [3, 5], T: [8, 15]}
          - strategies:strong_problems: {kind: turned, d: [2, 3], ratio: [4, 10], T: [15, 30]}
          - {strategies:strong_problems: {kind: turned, d: [5, 7], ratio: [20, 50], T: [40, 50]}, public: 0}
      - name: other functions
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:strong_problems: {kind: log cosh, d: [2, 3], ratio: [3, 10], T: [10, 25]}
          - strategies:strong_problems: {kind: huber, d: [1, 2], ratio: [5, 20], T: [20, 50]}
          - {strategies:strong_problems: {kind: log cosh, d: [4, 7], ratio: [20, 60], T: [40, 50], alpha: [10, 100]}, public: 0}
      - name: no room to spare
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:strong_problems: {kind: flat start, d: [1, 2], ratio: [2, 5], T: [4, 6]}
          - strategies:strong_problems: {kind: steep start, d: 2, ratio: [10, 50], T: [3, 5]}
      - name: edge cases
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:strong_problems: {kind: flat start, d: 2, ratio: [2, 10], T: 1}
          - strategies:strong_problems: {kind: steep start, d: 2, ratio: 100, T: 1}
          - strategies:strong_problems: {kind: flat start, d: 1, ratio: 2, T: 19}
          - strategies:strong_problems: {kind: steep start, d: 2, ratio: 2, T: 19}
          - {strategies:strong_problems: {kind: banded, d: 8, ratio: 25, T: 200}, public: 2}
          - strategies:strong_problems: {kind: flat start, d: 2, ratio: [15, 17], T: 200, alpha: [0.0001, 0.001]}
          - strategies:strong_problems: {kind: flat start, d: 8, ratio: 100, T: 200}
          - strategies:strong_problems: {kind: axes, d: 2, ratio: [3, 5], T: [8, 15], alpha: [1e-11, 1e-10]}
          - strategies:strong_problems: {kind: axes, d: 2, ratio: [3, 5], T: [8, 15], alpha: [1e9, 1e10]}
          - strategies:strong_problems: {kind: axes, d: 2, ratio: [3, 5], T: [8, 15], reach: 0.000000001}
          - strategies:strong_problems: {kind: axes, d: 2, ratio: [3, 5], T: [8, 15], reach: 100000000}
          - strategies:strong_problems: {kind: axes, d: 2, ratio: [3, 5], T: [8, 15], remote: 1000000}
          # The start is the minimiser, at zero so that no method rounds its way out.
          - strategies:strong_problems: {kind: axes, d: 2, ratio: [3, 5], T: [3, 5], reach: 0}
          - strategies:strong_problems: {kind: axes, d: [2, 3], ratio: [3, 5], T: [8, 15], pattern: first zero}
          - strategies:strong_problems: {kind: axes, d: [2, 3], ratio: [3, 5], T: [8, 15], pattern: cancelling}
          - strategies:strong_problems: {kind: axes, d: [2, 3], ratio: [3, 5], T: [8, 15], pattern: negative}
          - {strategies:strong_problems: {kind: log cosh, d: 8, ratio: 100, T: 200}, hidden: 0}
          - strategies:strong_problems: {kind: axes, d: 2, ratio: [3, 5], T: [8, 15], alpha: [1e-11, 1e-10], reach: 0.000000001}
          - strategies:strong_problems: {kind: axes, d: 2, ratio: [3, 5], T: [8, 15], alpha: [1e9, 1e10], reach: 100000000}
    hints: hints/minimize_strong.yaml
