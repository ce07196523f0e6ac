grader: 1
title: Projected descent and learning
seed: 1
slips: 0.75
introduction: |
  `f(x)` takes one vector and returns a float, and `grad(x)` returns its gradient $\nabla f(x)$, or
  a subgradient at a kink, which may be zero. $\|x\|$ is the Euclidean norm. `project(x)` returns
  the point of a closed convex set that is nearest to `x`.

functions:
  project_box:
    signature: "(x: Vector, lo: Vector, hi: Vector) -> Vector"
    prompt: |
      To *project* $x$ on a set is to find the set's nearest point. Return the projection of `x` on
      the box of points $z$ with `lo <= z <= hi` in every coordinate. A side may have length 0.

      Example: `project_box(np.array([-2.0, 0.5, 3.0]), np.zeros(3), np.ones(3))` returns
      `[0.0, 0.5, 1.0]`.
    reference: reference.projections:project_box
    require: [(lo <= hi).all()]
    tests:
      - name: each side
        points: 3
        public: 6
        given: &boxes
          d: {int: [1, 2]}
          x: &point {array: {shape: [d], entries: [-9, 9]}}
          lo: {array: {shape: [d], entries: [-7, 2]}}
          hi: {array: {shape: [d], entries: [-2, 7]}}
          where: (lo < hi).all()
          vary: []
      - name: several sides at once
        points: 3
        given: {<<: *boxes, d: {int: [3, 6]}, where: (lo < hi).all() and (x < lo).any() and (x > hi).any()}
      - name: edge cases
        points: 2
        cases:
          - {x: [3, 2, -1], lo: [1, 2, 0], hi: [1, 2, 4]}
        given:
          d: {int: [1, 4]}
          x: &far_point {array: {shape: [d], entries: [-1000, 1000]}}
          lo: *far_point
          hi: *far_point
    hints: hints/project_box.yaml

  project_ball:
    signature: "(x: Vector, center: Vector, r: float) -> Vector"
    prompt: |
      Return the point nearest to `x` in the solid ball of points within $r > 0$ of `center`. `x`
      may lie inside the ball, even at its centre.

      Example: `project_ball(np.array([7.0, 9.0]), np.array([1.0, 1.0]), 5.0)` returns `[4.0, 5.0]`.
    reference: reference.projections:project_ball
    tests:
      - name: points outside
        points: 4
        public: 4
        given: &balls
          d: {int: [1, 4]}
          x: *point
          center: *point
          r: {float: [2, 5]}
          where: norm(x - center) > 1.5 * r
          vary: []
      - name: inside or just outside
        points: 4
        given:
          - {<<: *balls, r: {float: [4, 12]}, where: 0 < norm(x - center) < r}
          - {<<: *balls, r: {float: [4, 12]}, where: r < norm(x - center) < 1.3 * r}
          - <<: *balls
            x: &near_point {array: {shape: [d], entries: [-0.4, 0.4]}}
            center: *near_point
            r: {float: [0.1, 0.5]}
            where: r < norm(x - center)
      - name: edge cases
        points: 2
        cases:
          - {x: [1, -2], center: [1, -2], r: 3}
          - {x: [4, 2], center: [1, -2], r: 5}
        given: {d: {int: [1, 8]}, x: *far_point, center: *far_point, r: {float: [0.01, 1000]}}
    hints: hints/project_ball.yaml

  project_simplex:
    signature: "(x: Vector) -> Vector"
    prompt: |
      The *simplex* is the set of vectors whose entries are at least 0 and add up to 1. Return its
      nearest point to `x`. An exact method is right, and so are 40 bisections.

      Example: `project_simplex(np.array([1.0, -3.0, 1.5]))` returns `[0.25, 0.0, 0.75]`. The
      entries that stay positive have both moved down by 0.75.
    promises: $d \le 50$, and the entries lie between $-100$ and 100.
    reference: reference.projections:project_simplex
    expect: {reference: {atol: 1e-6}}
    tests:
      - name: a few entries
        points: 5
        public: 6
        given: {x: {array: {shape: [[2, 5]], entries: [-1, 2]}}, where: x.clip(0).sum() > 1, vary: []}
      - name: ties, signs and sizes
        points: 4
        given:
          - {x: {array: {shape: [[3, 6]], choices: [-1.0, 0.25, 0.5, 2.0]}}, vary: []}
          - {x: {array: {shape: [[2, 8]], entries: [-1, 0.2]}}, vary: []}
      - name: edge cases
        points: 3
        cases:
          - x: [0, 0, 0]
          - x: [0, 1, 0]
          - x: [1.5, -1, 0.5]
          - x: [0.75, -0.25]
          - x: [100, -100]
        given:
          - x: {array: {shape: [[1, 8]], entries: [-100, 100]}}
          - {x: {array: {shape: [[1, 6]], entries: [0, 1], total: 1}}, vary: [], public: 1}
          - {x: {array: {shape: [50], entries: [-0.5, 0.5]}}, vary: [], public: 1, hidden: 2}
    hints: hints/project_simplex.yaml

  minimize_on:
    signature: "(f, grad, project, x0: Vector, D: float, L: float, T: int) -> Vector"
    prompt: |
      *Projected descent* takes the steps $x_{t+1} = \mathrm{project}(x_t - \eta \nabla f(x_t))$
      from `x0`, in a set of diameter at most $D$. `f` is convex, no gradient is longer than $L$,
      and $f^*$ is its least value on the set. The mean of $f(x_t) - f^*$ over $t = 0, \dots, T - 1$
      is then at most $\frac{D^2}{2 \eta T} + \frac{\eta L^2}{2}$.

      Return a point $x$ of the set with $f(x) - f^* \le LD/\sqrt{T}$. Any method is right that
      meets this bound on every such problem, within the budget.

      Example: for $f(x) = |x|$ on the set from 1 to 3, with $D = 2$, $L = 1$ and $T = 4$, any point
      from 1 to 2 is right.
    promises: "`x0` is in the set, and $4 \\le T \\le 400$."
    erratum: The last iterate can miss the bound, and so can the shrinking steps of `decaying_gd`.
    reference: reference.descent:minimize_on
    facts: {tuned_step: D / (L * sqrt(T))}
    budget: {grad: T + 1, f: 2 * T + 4}
    expect: {check: checks:feasible, error: f(result) - f_star, at_most: L * D / sqrt(T)}
    plot: convergence
    require: [promises:set_and_constants, promises:least_on_the_set]
    # Balls and boxes stay hidden, since a public case prints its projection, which is an answer.
    tests:
      - name: staying in the set
        points: 4
        public: 2
        hidden: 2
        given:
          - strategies:constrained_problems: {kind: [beyond, at the start], shape: segment, d: 1, T: [4, 25]}
          - strategies:constrained_problems: {kind: slanted, shape: segment, d: 2, T: [36, 64]}
          - strategies:constrained_problems: {kind: beyond, shape: double cone, d: [2, 3], T: [16, 36]}
          - {strategies:constrained_problems: {kind: beyond, shape: [ball, box], d: [4, 8], T: [16, 49]}, public: 0}
          - strategies:constrained_problems: {kind: within, shape: segment, d: 2, T: 25, along: [first zero, cancelling, negative]}
            public: 3
      - name: any scale
        points: 4
        public: 2
        hidden: 2
        given:
          - strategies:constrained_problems: {kind: [within, beyond], shape: segment, d: [1, 2], T: [36, 64], unit: [100, 1000]}
          - strategies:constrained_problems: {kind: [within, slanted], shape: segment, d: 2, T: [36, 64], unit: [0.01, 0.1]}
          - strategies:constrained_problems: {kind: within, shape: segment, d: [1, 3], T: [16, 400], scale: [0.0001, 1000]}
      - name: worst-case functions
        points: 8
        public: 1
        hidden: 0
        given:
          # For the last iterate, and for a mean of the last few.
          - {strategies:worst_cases: {kind: stair, shape: double cone, T: [4, 6]}, hidden: 1}
          - strategies:worst_cases: {kind: stair, shape: double cone, T: 24, averaged: 0.08}
          - strategies:worst_cases: {kind: stair, shape: double cone, T: 63, step: 0.36}
          - strategies:worst_cases: {kind: stair, shape: spun polygon, T: 63, averaged: 0.7}
          - {strategies:worst_cases: {kind: stair, shape: ball, T: 63}, public: 0, hidden: 1}
          # For steps that are too long.
          - strategies:worst_cases: {kind: valley, shape: spun polygon, margin: 0.01, T: 400}
          - strategies:worst_cases: {kind: valley, shape: double cone, margin: 0.1, T: 64, slope: 0.051, start: [0.811, 0.196]}
          - strategies:worst_cases: {kind: valley, shape: double cone, margin: 0.06, T: 64, slope: 0.16, start: [0.019, 0.001]}
          - strategies:worst_cases: {kind: valley, shape: double cone, margin: 0.1, T: 400, slope: 0.0125, start: [0.998, 0.049]}
          - {strategies:worst_cases: {kind: valley, shape: ball, margin: 0.1, T: 64, slope: 0.048, start: [0.999, 0.001]}, public: 0, hidden: 1}
          # For steps that are too few, too short, or shrinking.
          - strategies:worst_cases: {kind: wall, shape: spun polygon, T: 20, n: 17}
          - strategies:worst_cases: {kind: wall, shape: double cone, T: 100, n: 26}
          - {strategies:worst_cases: {kind: wall, shape: ball, T: 64, n: 17}, public: 0, hidden: 1}
          - strategies:worst_cases: {kind: ramp, shape: spun polygon, T: 16}
          - strategies:worst_cases: {kind: ramp, shape: spun polygon, T: 20}
          - strategies:worst_cases: {kind: ramp, shape: spun polygon, T: 28}
    hints: hints/minimize_on.yaml

  decaying_gd:
    signature: "(grad, project, x0: Vector, D: float, L: float, T: int) -> Trajectory"
    prompt: |
      Steps that shrink suit a run of unknown length. Take the steps
      $x_t = \mathrm{project}(x_{t-1} - \frac{c}{\sqrt{t}} \nabla f(x_{t-1}))$ for
      $t = 1, \dots, T$, and return the array of shape `(T + 1, d)` whose rows are
      $x_0, \dots, x_T$; $T$ may be 0. The mean of $f(x_t) - f^*$ is then at most
      $(\frac{D^2}{2c} + c L^2) / \sqrt{T}$. Use the $c$ that makes this smallest.

      Example: `decaying_gd(lambda x: np.ones(1), lambda x: np.clip(x, 0, 1), np.array([1.0]), 1.0,
      1.0, 2)` returns `[[1.0], [0.293], [0.0]]`, to three decimals.
    promises: "`x0` is in the set, and $D$ and $L$ are positive."
    reference: reference.descent:decaying_gd
    budget: {grad: T + 1}
    plot: path
    require: [promises:set_and_constants, promises:steady_decay]
    tests:
      - name: a few steps
        points: 5
        public: 2
        given:
          - strategies:decaying_runs: {kind: [within, beyond], shape: segment, d: 1, T: [3, 5]}
          - strategies:decaying_runs: {kind: [within, beyond], shape: double cone, d: [2, 3], T: [3, 5]}
      - name: long runs
        points: 4
        given:
          - strategies:decaying_runs: {kind: [kinked, beyond], shape: segment, d: [1, 2], T: [10, 40]}
          - {strategies:decaying_runs: {kind: beyond, shape: [ball, box], d: [4, 7], T: [20, 40]}, public: 0, hidden: 2}
      - name: edge cases
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:decaying_runs: {kind: beyond, shape: segment, d: [1, 2], T: 0}
          - strategies:decaying_runs: {kind: beyond, shape: segment, d: [1, 2], T: 1}
          - strategies:decaying_runs: {kind: at the start, shape: segment, d: [1, 2], T: [4, 6]}
          - strategies:decaying_runs: {kind: kinked, shape: segment, d: 1, T: 200}
          - strategies:decaying_runs: {kind: within, shape: segment, d: 2, T: 4, along: [first zero, cancelling, negative]}
            public: 3
          - strategies:decaying_runs: {kind: [within, kinked], shape: segment, d: [1, 2], T: 5, scale: [0.001, 1000], unit: [0.01, 100]}
            public: 3
    hints: hints/decaying_gd.yaml

  descend_until:
    signature: "(grad, x0: Vector, eta: float, tol: float, max_steps: int) -> tuple[Vector, int]"
    prompt: |
      Run gradient descent, $x_{t+1} = x_t - \eta \nabla f(x_t)$, and return $(x_t, t)$ for the
      first $t \ge 0$ with $\|\nabla f(x_t)\| \le$ `tol`. If there is none up to `max_steps`, which
      may be 0, return the pair for $t$ = `max_steps`.

      Example: `descend_until(lambda x: x, np.array([8.0]), 0.5, 1.5, 100)` returns `([1.0], 3)`.
      The gradients are 8, 4, 2 and 1.
    promises: No gradient's norm is within 0.1% of `tol`.
    erratum: A small gradient alone does not make the error small.
    reference: reference.descent:descend_until
    budget: {grad: max_steps + 1}
    require: [promises:clear_stop]
    facts: {because: explanations:reason_to_stop}
    tests:
      - name: a small gradient
        points: 5
        public: 6
        given:
          descent_runs: {kind: [bowl, quadratic, wavy], d: [1, 4]}
          tol: {float: [0.01, 0.5]}
          max_steps: 200
          where: 0 < reference(grad, x0, eta, tol, max_steps)[1] < max_steps
          vary: []
      - name: the step limit
        points: 3
        given:
          descent_runs: {kind: [bowl, kinked], d: [1, 2]}
          tol: {float: [0.001, 0.01]}
          max_steps: {int: [2, 6]}
          vary: []
      - name: edge cases
        points: 2
        given:
          - {descent_runs: {kind: bowl, d: [1, 2]}, tol: 0.1, max_steps: 0, public: 1, hidden: 1}
          - descent_runs: {kind: [bowl, at the minimiser], d: [1, 2]}
            tol: {choice: [0.1, 50.0]}
            max_steps: {choice: [1, 5]}
            public: 6
            vary: []
          - {descent_runs: {kind: bowl, d: 2, scale: [100, 5000], shift: 500}, tol: 1, max_steps: 200, public: 1, hidden: 1}
          - descent_runs: {kind: [bowl, cancelling, overshooting, gathering speed, level slope], d: [1, 3], T: 30}
            tol: {float: [0.0001, 1]}
            max_steps: {int: [0, 30]}
            public: 5
          - {descent_runs: {kind: kinked, d: 1}, tol: 0.5, max_steps: 1000, public: 1, hidden: 1}
    hints: hints/descend_until.yaml

  risk:
    signature: "(w: Vector, X: Matrix, y: Vector, loss: str) -> float"
    prompt: |
      Weights `w` give the rows of `X` the *scores* $s = Xw$, and `y` holds their labels. Return the
      *risk*: the sum over the rows, not the mean, of the loss that `loss` names.

      - `"zero_one"`: 1 if the prediction differs from $y_i$, and 0 if not. A score $s_i \ge 0$
        predicts $+1$, and $s_i < 0$ predicts $-1$.
      - `"squared"`: $(s_i - y_i)^2$.
      - `"logistic"`: $\ln(1 + e^{-y_i s_i})$. This must be right even for scores in the
        thousands, where the exponential overflows.

      Example: `risk(np.array([2.0]), np.array([[1.0], [-1.0]]), np.array([1.0, 1.0]), "squared")`
      returns `10.0`.
    promises: Labels are $+1$ or $-1$, except for `"squared"`.
    reference: reference.risks:risk
    require: [promises:clear_scores]
    tests:
      - name: zero-one loss
        points: 3
        public: 4
        given: &labelled
          loss: zero_one
          n: {int: [3, 6]}
          d: {int: [1, 3]}
          w: {array: {shape: [d], entries: [-1, 1]}}
          X: {array: {shape: [n, d], entries: [-3, 3]}}
          y: {array: {shape: [n], choices: [-1.0, 1.0]}}
          vary: []
      - name: squared loss
        points: 3
        public: 4
        given: &squared {<<: *labelled, loss: squared, y: {array: {shape: [n], entries: [-5, 5]}}}
      - name: logistic loss
        points: 3
        public: 4
        given: &logistic {<<: *labelled, loss: logistic}
      - name: large scores
        points: 2
        given:
          - &large {<<: *logistic, w: {array: {shape: [d], entries: [-15, 15]}}}
          - &huge
            <<: *logistic
            w: {array: {shape: [d], entries: [-1000, 1000]}}
            where: (y * (X @ w)).min() < -800 and (y * (X @ w)).max() > 800
      - name: edge cases
        points: 1
        given:
          # Whole numbers give scores of exactly 0.
          - <<: *labelled
            w: {array: {shape: [d], choices: [-1.0, 0.0, 1.0]}}
            X: {array: {shape: [n, d], choices: [-1.0, 0.0, 1.0]}}
            public: 5
            exact: true
          - &squared_edges {<<: *squared, n: {int: [1, 8]}, vary: [w, X, y]}
          - &logistic_edges {<<: *large, n: {int: [1, 8]}, vary: [w, X, y]}
    hints: hints/risk.yaml

  risk_gradient:
    signature: "(w: Vector, X: Matrix, y: Vector, loss: str) -> Vector"
    prompt: |
      With scores $s = Xw$, return the gradient with respect to `w` of the risk that `loss` names:
      the sum of $(s_i - y_i)^2$ for `"squared"`, or of $\ln(1 + e^{-y_i s_i})$ for `"logistic"`.
      This must be right even for scores in the thousands, where the exponential overflows.

      Example: `risk_gradient(np.array([2.0]), np.array([[1.0], [-1.0]]), np.array([1.0, 1.0]),
      "squared")` returns `[8.0]`.
    promises: For `"logistic"`, labels are $+1$ or $-1$.
    reference: reference.risks:risk_gradient
    tests:
      - {name: squared loss, points: 4, public: 4, given: *squared}
      - {name: logistic loss, points: 4, public: 4, given: *logistic}
      - {name: large scores and edge cases, points: 2, given: [*huge, *squared_edges, *logistic_edges]}
    hints: hints/risk_gradient.yaml

  sgd:
    signature: "(grad, w0: Vector, X: Matrix, y: Vector, batches: list, eta: float) -> Trajectory"
    prompt: |
      *Stochastic gradient descent* looks at a few rows of the data at a time. A *batch* `b` is an
      array of row numbers, and `grad(w, X[b], y[b])` returns the gradient *summed* over those rows.
      For each of the $K \ge 0$ batches, in order, step against the batch's *mean* gradient, times
      $\eta$. Batches may differ in size, and a row counts as often as it is listed. Return the
      array of shape `(K + 1, d)` that holds `w0` and then the weights after each batch.

      Example: `sgd(lambda w, X, y: -y @ X, np.zeros(1), np.ones((2, 1)), np.array([2.0, 4.0]),
      [np.array([0]), np.array([0, 1])], 0.5)` returns `[[0.0], [1.0], [2.5]]`.
    promises: No batch is empty.
    reference: reference.descent:sgd
    plot: path
    require: [promises:steady_batches]
    tests:
      - name: a few batches
        points: 4
        public: 4
        given: &batched
          grad: losses:log_cosh_gradient
          n: {int: [4, 6]}
          d: {int: [1, 3]}
          w0: {array: {shape: [d], entries: [-1, 1]}}
          X: {array: {shape: [n, d], entries: [-3, 3]}}
          y: {array: {shape: [n], choices: [-1.0, 1.0]}}
          batches: {list: {of: &batch {array: {shape: [[1, 3]], entries: [0, n - 1], whole: true}}, length: [2, 4]}}
          eta: {float: [0.02, 0.2]}
          where: promises:no_row_repeats
          vary: []
      - name: many batches
        points: 4
        given: {<<: *batched, n: {int: [6, 8]}, batches: {list: {of: *batch, length: [7, 9]}}}
      - name: edge cases
        points: 2
        given:
          - {<<: *batched, batches: [], public: 1, hidden: 1}
          - {<<: *batched, grad: losses:hinge_gradient, eta: {float: [0.5, 1]}, where: "", batches: {list: {of: *batch, length: 8}}}
          - <<: *batched
            n: {int: [1, 5]}
            batches: {list: {of: {array: {shape: [[1, 6]], entries: [0, n - 1], whole: true}}, length: [1, 5]}}
            where: ""
            vary: [w0, X, y, batches, eta]
    hints: hints/sgd.yaml
