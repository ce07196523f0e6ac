grader: 1
title: Projected descent and learning
seed: 1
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
    require:
      - len(x) <= 50 and (lo <= hi).all()
      - abs(np.array([x, lo, hi])).max() <= 1e7 * max(1, abs(x.clip(lo, hi)).max())
    tests:
      - name: each side
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:box_points: {kind: below, d: [1, 2]}
          - strategies:box_points: {kind: above, d: [1, 2]}
          - strategies:box_points: {kind: inside, d: [1, 3]}
      - name: several sides at once
        points: 3
        public: 1
        hidden: 2
        given:
          - strategies:box_points: {kind: mixed, d: 3}
          - strategies:box_points: {kind: mixed, d: [5, 10]}
      - name: edge cases
        points: 2
        public: 1
        hidden: 1
        given:
          - strategies:box_points: {kind: flat, d: [3, 5]}
          - strategies:box_points: {kind: thin, d: [2, 3]}
          - strategies:box_points: {kind: just outside, d: [2, 3]}
          - strategies:box_points: {kind: just inside, d: [2, 3]}
          - strategies:box_points: {kind: mixed, d: 3, scale: [1.1e-6, 9e-6]}
          - strategies:box_points: {kind: mixed, d: 3, scale: [1e11, 1e12]}
          - strategies:box_points: {kind: below, d: 50}
          - {strategies:box_points: {kind: mixed, d: [1, 4]}, vary: [x, lo, hi]}
          - strategies:box_points: {kind: mixed, d: 3, far: [lo]}
          - strategies:box_points: {kind: mixed, d: 3, far: [hi]}
          - strategies:box_points: {kind: mixed, d: 3, far: [x]}
          - strategies:box_points: {kind: inside, d: [1, 2], far: [lo, hi]}
          - {strategies:box_points: {kind: flat, d: 50, far: [x, lo, hi]}, hidden: 0}
          - {strategies:mirrored_box_points: {signs: [-1, -1]}, hidden: 0}
          - strategies:mirrored_box_points: {signs: [1, -1, 1]}
    hints: hints/project_box.yaml

  project_ball:
    signature: "(x: Vector, center: Vector, r: float) -> Vector"
    prompt: |
      Return the point nearest to `x` in the solid ball of points within $r > 0$ of `center`. `x`
      may lie inside the ball, even at its centre.

      Example: `project_ball(np.array([7.0, 9.0]), np.array([1.0, 1.0]), 5.0)` returns `[4.0, 5.0]`.
    reference: reference.projections:project_ball
    require:
      - len(x) <= 50 and r > 0
    tests:
      - name: points outside
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:ball_points: {d: 2, r: [2, 9], remote: 0}
          - strategies:ball_points: {d: 1, r: [2, 9]}
          - strategies:ball_points: {d: [2, 3], r: [2, 9]}
          - strategies:ball_points: {d: [5, 10], reach: [10, 100]}
      - name: inside or just outside
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:ball_points: {d: [2, 3], r: [4, 9], reach: [0.6, 0.9]}
          - strategies:ball_points: {d: 2, r: [0.1, 0.4], reach: [1.05, 1.3]}
          - {strategies:ball_points: {d: [1, 2], r: [4, 9], reach: [1.2, 1.5]}, where: norm(x) < r}
          - strategies:ball_points: {d: [4, 10], r: [0.1, 0.5], reach: [0.9, 0.99]}
      - name: edge cases
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:ball_points: {d: [1, 3], reach: 0}
          - strategies:ball_points: {d: [2, 3], reach: 1}
          - strategies:ball_points: {d: [1, 2], r: [1, 2], reach: 1.0000005, remote: 0}
          - strategies:ball_points: {d: [1, 2], r: [1, 2], reach: 0.9999995, remote: 0}
          - strategies:ball_points: {d: [2, 3], reach: [1e-6, 2e-6], r: [1, 2], remote: 0}
          - strategies:ball_points: {d: [1, 3], r: [5e-7, 9e-7], remote: 0}
          - strategies:ball_points: {d: 2, r: [0.001, 0.0013], reach: [2, 3], remote: 3000}
          - strategies:ball_points: {d: [2, 3], r: [1e7, 1e8]}
          - strategies:ball_points: {d: [2, 3], reach: [1e9, 1e10]}
          - strategies:ball_points: {d: 50, r: [0.1, 0.5], reach: [1.001, 1.01], remote: 0.9}
          - {strategies:ball_points: {d: [1, 4]}, vary: [x, center]}
          - strategies:ball_points: {d: [2, 3], r: [1e-5, 2e-5], reach: [1e11, 1e12], remote: 0}
          - strategies:ball_points: {d: [2, 3], r: [100, 200], reach: [2, 3], remote: 100000000}
          - {strategies:ball_points: {d: 50, r: [1e7, 1e8], reach: 1.000001}, hidden: 0}
          - strategies:ball_lookalikes: {kind: largest entry}
          - {strategies:ball_lookalikes: {kind: sum}, hidden: 0}
          - {strategies:ball_lookalikes: {kind: mirrored centre}, hidden: 0}
          - {strategies:ball_lookalikes: {kind: about the origin}, hidden: 0}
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
    require:
      - len(x) <= 50 and abs(x).max() <= 100
    tests:
      - name: a few entries
        points: 4
        public: 1
        hidden: 2
        given:
          - {strategies:simplex_points: {d: 2, shift: [0.2, 1]}, where: "x[0] != x[1]"}
          - strategies:simplex_points: {d: 3, kept: 2, shift: [0.2, 1], drop: [1, 2]}
            where: x[0] < x[1] > x[2] and x.min() < -0.3
          - strategies:simplex_points: {d: [4, 6], kept: [2, 3], shift: [1, 3]}
      - name: ties, signs and sizes
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:simplex_points: {d: [3, 4], kept: 2, on_the_plane: true}
          - strategies:simplex_points: {d: [3, 4], kept: 2, shift: [-5, -2]}
          - strategies:simplex_points: {d: [4, 5], kept: 2, ties: true, shift: [0.2, 2]}
          - strategies:simplex_points: {d: [10, 20], shift: [-0.5, -0.1], ties: true}
      - name: edge cases
        points: 4
        public: 1
        hidden: 1
        cases:
          - x: [0, 0, 0]
          - x: [0, 1, 0]
          - x: [100, -100]
          - x: [-100, -100]
        given:
          - strategies:simplex_points: {d: 1, shift: [1, 5]}
          - strategies:simplex_points: {d: [2, 4], shift: 0}
          - strategies:simplex_points: {d: [2, 3], shift: 0.000003}
          - strategies:simplex_points: {d: 3, kept: 2, on_the_plane: true, drop: 0.00002}
          - strategies:simplex_points: {d: [3, 4], kept: 3, shift: [60, 98], least: 0.000004}
          - strategies:simplex_points: {d: [3, 6], kept: 1, shift: [60, 98], drop: [50, 150]}
          - strategies:simplex_points: {d: 50, kept: 1, shift: [-98, -60], drop: [0.01, 0.1]}
          - strategies:simplex_points: {d: 50, kept: [20, 30], shift: [-90, -60], drop: [0.1, 5]}
          - strategies:simplex_points: {d: 50, shift: [60, 98]}
          - strategies:simplex_ladders: {kept: 1}
          - {strategies:simplex_points: {d: [2, 6], kept: [1, 3]}, vary: {x: [-100, 100]}}
          - {strategies:simplex_points: {d: 50, kept: [2, 3], shift: 99, drop: 195}, hidden: 0}
          - {strategies:simplex_points: {d: 50, kept: 49, ties: true, shift: -99, drop: 0.5}, hidden: 0}
          - strategies:simplex_lookalikes: {norm: 1, signs: [1, -1]}
          - {strategies:simplex_lookalikes: {norm: 1, signs: [-1]}, hidden: 0}
          - strategies:simplex_lookalikes: {norm: 2, signs: [1]}
          - {strategies:simplex_lookalikes: {norm: 2, signs: [1, -1]}, hidden: 0}
          - {strategies:simplex_lookalikes: {norm: .inf, signs: [1]}, hidden: 0}
          - {strategies:simplex_lookalikes: {norm: 1, signs: [1], length: 0.5}, hidden: 0}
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
    require:
      - 4 <= T <= 400 and len(x0) <= 64
      - promises:set_and_constants
      - promises:least_on_the_set
    tests:
      - name: staying in the set
        points: 5
        public: 1
        hidden: 1
        given:
          - strategies:constrained_problems: {kind: beyond, shape: segment, d: 1, T: [9, 25]}
          - strategies:constrained_problems: {kind: beyond, shape: double cone, d: [2, 3], T: [16, 36]}
          - strategies:constrained_problems: {kind: slanted, shape: segment, d: 2, T: [36, 64]}
          - strategies:constrained_problems: {kind: at the minimiser, shape: segment, d: [1, 2], T: [4, 9]}
          - strategies:constrained_problems: {kind: beyond, shape: [ball, box], d: [4, 8], T: [16, 49]}
            public: 0
      - name: any scale
        points: 5
        public: 1
        hidden: 1
        given:
          - strategies:constrained_problems: {kind: within, shape: segment, d: 1, T: [49, 64], D: [20, 100], L: [0.05, 0.2]}
          - strategies:constrained_problems: {kind: slanted, shape: segment, d: 2, T: [49, 64], D: [0.05, 0.2], L: [20, 100]}
          - strategies:constrained_problems: {kind: within, shape: segment, d: [1, 2], T: [16, 25], D: [1e6, 1e7], L: [1e-10, 1e-9]}
          - strategies:constrained_problems: {kind: within, shape: segment, d: [1, 2], T: [16, 25], D: [1e-10, 1e-9], L: [1e8, 1e9]}
          - strategies:constrained_problems: {kind: within, shape: segment, d: [1, 2], T: [16, 25], D: [1e-7, 1e-6], L: [1e-7, 1e-6]}
          - strategies:constrained_problems: {kind: within, shape: segment, d: 2, T: [16, 25], remote: 100000}
          - strategies:constrained_problems: {kind: within, shape: segment, d: [2, 3], T: [16, 25], pattern: first zero}
          - strategies:constrained_problems: {kind: within, shape: segment, d: [2, 3], T: [16, 25], pattern: last zero}
          - strategies:constrained_problems: {kind: within, shape: segment, d: [2, 3], T: [16, 25], pattern: cancelling}
          - strategies:constrained_problems: {kind: within, shape: segment, d: [2, 3], T: [16, 25], pattern: negative}
          - strategies:constrained_problems: {kind: beyond, shape: segment, d: 64, T: [16, 25]}
          - strategies:constrained_problems: {kind: within, shape: [ball, box], T: [36, 64], D: [20, 100], L: [20, 100]}
            public: 0
          - strategies:constrained_problems: {kind: within, shape: segment, d: [1, 2], T: [16, 25], D: [1e7, 1e8], L: [1e8, 1e9]}
          - {strategies:constrained_problems: {kind: beyond, shape: segment, d: 1, T: 4}, hidden: 0}
          - {strategies:constrained_problems: {kind: within, shape: segment, d: 64, T: 400}, hidden: 0}
      - name: worst-case functions
        points: 6
        public: 1
        hidden: 0
        # Balls stay hidden, because a public case would print the answer to project_ball.
        given:
          - {strategies:fenced_problems: {kind: stair, shape: double cone, options: {T: [4, 6]}}, hidden: 1}
          - strategies:fenced_problems: {kind: stair, shape: double cone, options: {T: 24, averaged: 0.08}}
          - strategies:fenced_problems: {kind: stair, shape: double cone, options: {T: 63, step: 0.36}}
          - strategies:fenced_problems: {kind: wall, shape: double cone, options: {T: 100, n: 26}}
          - strategies:fenced_problems: {kind: valley, shape: double cone, margin: 0.1, options: {T: 64, slope: 0.051, start: [0.811, 0.196]}}
          - strategies:fenced_problems: {kind: valley, shape: double cone, margin: 0.06, options: {T: 64, slope: 0.16, start: [0.019, 0.001]}}
          - strategies:fenced_problems: {kind: valley, shape: double cone, margin: 0.1, options: {T: 400, slope: 0.0125, start: [0.998, 0.049]}}
          - strategies:fenced_problems: {kind: valley, shape: spun polygon, margin: 0.01, options: {T: 400}}
          - strategies:fenced_problems: {kind: wall, shape: spun polygon, options: {T: 20, n: 17}}
          - strategies:fenced_problems: {kind: wall, shape: spun polygon, options: {T: 100, n: 64}}
          - strategies:fenced_problems: {kind: stair, shape: spun polygon, options: {T: 63, averaged: 0.7}}
          - strategies:fenced_problems: {kind: ramp, shape: spun polygon, options: {T: 16}}
          - strategies:fenced_problems: {kind: ramp, shape: spun polygon, options: {T: 20}}
          - strategies:fenced_problems: {kind: ramp, shape: spun polygon, options: {T: 28}}
          - {strategies:fenced_problems: {kind: stair, shape: ball, options: {T: 63}}, public: 0, hidden: 1}
          - {strategies:fenced_problems: {kind: stair, shape: ball, options: {T: 63, step: 1.2, averaged: 1}}, public: 0, hidden: 1}
          - {strategies:fenced_problems: {kind: wall, shape: ball, options: {T: 64, n: 17}}, public: 0, hidden: 1}
          - {strategies:fenced_problems: {kind: valley, shape: ball, margin: 0.1, options: {T: 64, slope: 0.048, start: [0.999, 0.001]}}, public: 0, hidden: 1}
          - {strategies:fenced_problems: {kind: valley, shape: ball, margin: 0.1, options: {T: 64, slope: 0.027, start: [0.989, 0.143]}}, public: 0, hidden: 1}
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
    require:
      - T <= 200 and len(x0) <= 8
      - promises:set_and_constants
      - promises:steady_decay
    tests:
      - name: a few steps
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:decaying_runs: {kind: roomy, shape: segment, d: 1, T: 3}
          - strategies:decaying_runs: {kind: roomy, shape: double cone, d: [2, 3], T: [4, 5]}
          - strategies:decaying_runs: {kind: beyond, shape: segment, d: 2, T: [3, 5]}
      - name: long runs
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:decaying_runs: {kind: kinked, shape: segment, d: 1, T: [8, 20]}
          - strategies:decaying_runs: {kind: beyond, shape: double cone, d: [2, 3], T: [20, 40]}
          - strategies:decaying_runs: {kind: beyond, shape: [ball, box], d: [4, 7], T: [20, 40], D: [10, 100]}
            public: 0
      - name: edge cases
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:decaying_runs: {kind: beyond, shape: segment, d: [1, 2], T: 0}
          - strategies:decaying_runs: {kind: beyond, shape: segment, d: [1, 2], T: 1}
          - strategies:decaying_runs: {kind: at the minimiser, shape: segment, d: [1, 2], T: [4, 6]}
          - strategies:decaying_runs: {kind: beyond, shape: segment, d: [1, 2], T: [4, 6], height: 0.00000000001}
          - strategies:decaying_runs: {kind: beyond, shape: segment, d: [1, 2], T: [4, 6], height: 10000000000}
          - strategies:decaying_runs: {kind: kinked, shape: segment, d: 1, T: [4, 6], D: [1e-5, 2e-5]}
          - strategies:decaying_runs: {kind: kinked, shape: segment, d: 1, T: [4, 6], D: [2000, 9000]}
          - strategies:decaying_runs: {kind: beyond, shape: segment, d: 1, T: [20, 30], slack: 50000}
          - strategies:decaying_runs: {kind: kinked, shape: segment, d: 1, T: 200, D: [0.05, 0.5]}
          - strategies:decaying_runs: {kind: beyond, shape: double cone, d: 8, T: 200, D: [0.05, 0.5]}
            hidden: 0
          - strategies:decaying_runs: {kind: beyond, shape: segment, d: [1, 2], T: [4, 6], remote: 10000}
          - strategies:decaying_runs: {kind: roomy, shape: segment, d: [2, 3], T: [3, 5], pattern: first zero}
          - strategies:decaying_runs: {kind: roomy, shape: segment, d: [2, 3], T: [3, 5], pattern: last zero}
          - strategies:decaying_runs: {kind: roomy, shape: segment, d: [2, 3], T: [3, 5], pattern: cancelling}
          - strategies:decaying_runs: {kind: roomy, shape: segment, d: [2, 3], T: [3, 5], pattern: negative}
          - {strategies:decaying_runs: {kind: kinked, shape: segment, d: 1, T: [4, 6], D: [1e-5, 2e-5], height: 10000000000}, hidden: 0}
          - {strategies:decaying_runs: {kind: kinked, shape: segment, d: 1, T: [4, 6], D: [2000, 9000], height: 0.00000000001}, hidden: 0}
          - strategies:decays_into_a_wall: {leap: 10000}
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
    expect: {check: checks:stops_on_time}
    require:
      - 0 <= max_steps <= 1000 and tol >= 1e-4
      - promises:clear_stop
    tests:
      - name: a small gradient
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:stopping_runs: {kind: bowl, d: 1, share: [0.02, 0.06], max_steps: 100}
            where: eta >= 0.08 and tol < 0.4
          - strategies:stopping_runs: {kind: cancelling, d: 2, share: [0.05, 0.3], max_steps: 200}
            where: eta <= 0.06 and grad(x0).any()
          - strategies:stopping_runs: {kind: wavy, d: [1, 3], share: [0.001, 0.01], max_steps: 1000}
            where: eta >= 0.08
          - strategies:stopping_runs: {kind: quadratic, d: [4, 7], share: [0.01, 0.1]}
      - name: the step limit
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:stopping_runs: {kind: bowl, d: [1, 2], share: [0.001, 0.01], max_steps: [2, 3]}
            where: eta <= 0.08
            hidden: 2
          - strategies:stopping_runs: {kind: kinked, d: 1, max_steps: [5, 12]}
      - name: edge cases
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:stopping_runs: {kind: bowl, d: [1, 2], max_steps: 0}
          - strategies:stopping_runs: {kind: from the origin, d: [1, 2], share: [0.01, 0.02], max_steps: 1}
          - strategies:stopping_runs: {kind: at the minimiser, d: [1, 2], max_steps: [3, 9]}
          - strategies:close_stops: {t: 0, margin: 1.0015, spare: 9, d: 2}
          - strategies:close_stops: {t: [2, 4], margin: 0.9985, spare: 9, d: 2}
          - strategies:close_stops: {t: [2, 4], margin: 0.9985, spare: 9, tol: 0.0001}
          - strategies:close_stops: {t: [2, 4], margin: 1.0015, spare: 9, tol: 0.0001}
          - strategies:stopping_runs: {kind: bowl, d: [1, 2], max_steps: [5, 9], eta: 0.00000000000000001}
          - strategies:close_stops: {t: [2, 4], margin: 1.0015, spare: 0}
          - strategies:close_stops: {t: [2, 4], margin: 1.0015, spare: 1}
          - {strategies:close_stops: {t: [900, 990], margin: 1.0015, spare: 10, d: 8, eta: 0.0025}, hidden: 0}
          - strategies:stopping_runs: {kind: bowl, d: [1, 2], share: 0, max_steps: 1000}
            where: 0.03 <= eta <= 0.08
          - strategies:stopping_runs: {kind: gathering speed, d: [1, 2], max_steps: 100}
          - strategies:stopping_runs: {kind: overshooting, d: 1, max_steps: [8, 14]}
          - strategies:stopping_runs: {kind: creeping, d: [1, 2], max_steps: [20, 30]}
          - strategies:stopping_runs: {kind: steep, d: [1, 2], share: [0.01, 0.1], max_steps: 200}
          - {strategies:stopping_runs: {kind: far, d: 2, share: [0.01, 0.1]}, where: abs(x0).max() > 6e5}
          - strategies:stopping_runs: {kind: level slope, d: [1, 2], max_steps: [20, 30]}
          - {strategies:stopping_runs: {kind: kinked, d: [1, 2], max_steps: 1000}, hidden: 0}
          - strategies:patterned_stops: {pattern: first zero}
          - strategies:patterned_stops: {pattern: last zero}
          - strategies:patterned_stops: {pattern: cancelling}
          - strategies:patterned_stops: {pattern: negative}
          - strategies:patterned_stops: {pattern: equal}
          - strategies:patterned_stops: {pattern: negative, height: 0.001}
          - {strategies:patterned_stops: {pattern: equal, d: 50}, hidden: 0}
          - strategies:stops_past_a_wall: {leap: 30}
          - strategies:stops_past_a_wall: {leap: 1000000}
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
    require:
      - promises:data_in_range
    tests:
      - name: zero-one loss
        points: 3
        public: 1
        hidden: 2
        given:
          - strategies:data_sets: {loss: zero_one, n: 3, d: [1, 2]}
            where: 0 < reference(w, X, y, loss) < 3
          - strategies:data_sets: {loss: zero_one, n: [9, 15], d: [3, 5]}
          - {strategies:data_sets: {loss: zero_one, n: [30, 60], d: [4, 6]}, public: 0}
      - name: squared loss
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:data_sets: {loss: squared, n: 2, d: 1}
          - strategies:data_sets: {loss: squared, n: 3, d: 3}
          - strategies:data_sets: {loss: squared, n: [10, 20], d: [2, 6], score: [10, 30]}
      - name: logistic loss
        points: 2
        public: 1
        hidden: 1
        given:
          - strategies:data_sets: {loss: logistic, n: 2, d: 1}
          - strategies:data_sets: {loss: logistic, n: 3, d: [2, 3]}
          - strategies:data_sets: {loss: logistic, n: [10, 20], d: [2, 6]}
      - name: large scores
        points: 2
        public: 1
        hidden: 1
        given:
          - &huge_scores
            strategies:data_sets: {loss: logistic, n: [2, 3], d: 1, score: [3000, 9000]}
            where: (y * (X @ w)).min() < -1000 and (y * (X @ w)).max() > 1000
          - &large_scores
            strategies:data_sets: {loss: logistic, n: [10, 20], d: [2, 4], score: [30, 100]}
          - &wrong_margins
            strategies:equal_margins: {loss: logistic, n: 3, margin: [-5, -8, -10, -12, -15, -20, -40, -720, -9900]}
            public: 9
            hidden: 0
          # The smaller each row's loss, the more rows it takes to show.
          - &right_margins
            strategies:equal_margins: {loss: logistic, n: 200, margin: [5, 10, 15, 20, 9900]}
            public: 5
            hidden: 0
          - &other_margins
            strategies:equal_margins: {loss: logistic, n: 20, margin: [-13, -11, -9, -6, 6, 9, 11, 16]}
            public: 0
            hidden: 4
          - &most_huge_scores
            strategies:data_sets: {loss: logistic, n: 200, d: 10, score: [9000, 9900]}
            hidden: 0
      - name: edge cases
        points: 2
        public: 1
        hidden: 1
        given:
          - {strategies:data_sets: {loss: zero_one, n: [4, 5], d: 2, oddity: zero rows}, exact: true}
          - {strategies:data_sets: {loss: zero_one, n: [3, 4], d: 2, oddity: zero weights}, exact: true}
          - strategies:data_sets: {loss: zero_one, n: [3, 4], d: 2, oddity: repeated rows}
          - strategies:data_sets: {loss: zero_one, n: [5, 7], d: 2, oddity: one label}
            public: 2
          - {strategies:equal_margins: {loss: zero_one, n: 3, margin: [-0.000001, 0.000001]}, public: 2, hidden: 0, exact: true}
          - {strategies:data_sets: {loss: zero_one, n: 200, d: 10}, hidden: 0}
          - &one_row
            strategies:data_sets: {loss: squared, n: 1, d: [2, 3]}
          - &signs
            strategies:data_sets: {loss: squared, n: [3, 4], d: 2, labels: [-1, 1]}
          - &bits
            strategies:data_sets: {loss: squared, n: [3, 4], d: 2, labels: [0, 1]}
          - &zero_labels
            strategies:data_sets: {loss: squared, n: [3, 4], d: 2, labels: [0]}
          - &perfect_fit
            strategies:data_sets: {loss: squared, n: [3, 4], d: 2, error: 0}
          - &near_fit
            strategies:data_sets: {loss: squared, n: [20, 30], d: 2, error: 0.0005, score: [80, 90]}
          - &squared_repeats
            strategies:data_sets: {loss: squared, n: [3, 4], d: 2, oddity: repeated rows}
          - &squared_zeros
            strategies:data_sets: {loss: squared, n: [4, 5], d: 2, oddity: zero rows}
          - &most_data
            strategies:data_sets: {loss: squared, n: 200, d: 10, score: [90, 95]}
            hidden: 0
          - &logistic_zeros
            strategies:data_sets: {loss: logistic, n: [4, 5], d: 2, oddity: zero rows}
          - &logistic_start
            strategies:data_sets: {loss: logistic, n: 3, d: 2, oddity: zero weights}
          - &logistic_repeats
            strategies:data_sets: {loss: logistic, n: [3, 4], d: 2, oddity: repeated rows}
          - &one_label
            strategies:data_sets: {loss: logistic, n: [1, 3], d: 2, oddity: one label}
            public: 2
          - &small_scores
            strategies:equal_margins: {loss: logistic, n: 3, margin: [-0.000002, 0.005]}
            public: 2
            hidden: 0
          - strategies:data_sets: {loss: zero_one, n: [6, 9], d: 2, oddity: uneven columns}
          - &squared_columns
            strategies:data_sets: {loss: squared, n: [3, 4], d: 2, oddity: uneven columns}
          - &logistic_columns
            strategies:data_sets: {loss: logistic, n: [3, 4], d: 2, oddity: uneven columns}
          - &moved_data
            strategies:data_sets: {loss: squared, n: [1, 4], d: [1, 3]}
            vary: {w: [-100, 100], X: [-10, 10], y: [-100, 100]}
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
    require:
      - promises:data_in_range
    tests:
      - name: squared loss
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:data_sets: {loss: squared, n: 2, d: 1}
          - strategies:data_sets: {loss: squared, n: 3, d: 3}
          - strategies:data_sets: {loss: squared, n: [10, 20], d: [2, 6], score: [10, 30]}
      - name: logistic loss
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:data_sets: {loss: logistic, n: 2, d: 1}
          - strategies:data_sets: {loss: logistic, n: 3, d: 3}
          - strategies:data_sets: {loss: logistic, n: [10, 20], d: [2, 6]}
      - name: large scores and edge cases
        points: 3
        public: 1
        hidden: 1
        given:
          - *huge_scores
          - *large_scores
          - *wrong_margins
          - *right_margins
          - *other_margins
          - *one_row
          - *signs
          - *bits
          - *zero_labels
          - *perfect_fit
          - *near_fit
          - *squared_repeats
          - *squared_zeros
          - *most_data
          - *logistic_zeros
          - *logistic_start
          - *logistic_repeats
          - *one_label
          - *small_scores
          - *most_huge_scores
          - *squared_columns
          - *logistic_columns
          - *moved_data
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
    require:
      - len(batches) <= 200 and all(map(len, batches)) and len(X) <= 200 and len(w0) <= 10
      - promises:steady_batches
    tests:
      - name: a few batches
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:batched_runs: {loss: absolute, n: 3, d: 1, K: 2, size: [1, 2]}
            where: &no_row_zero_alone all(batch.any() for batch in batches)
          - {strategies:batched_runs: {loss: log cosh, n: 4, d: 2, K: 3, size: [1, 3]}, where: *no_row_zero_alone}
          - strategies:batched_runs: {loss: hinge, n: 5, d: [2, 3], K: 4, size: [2, 3]}
      - name: many batches
        points: 3
        public: 1
        hidden: 2
        given:
          - strategies:batched_runs: {loss: log cosh, n: [20, 40], d: [3, 5], K: [20, 40], size: [2, 8]}
      - name: edge cases
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:batched_runs: {loss: absolute, n: 3, d: [1, 2], K: 0}
          - strategies:batched_runs: {loss: log cosh, n: 1, d: [1, 2], K: [1, 2], size: [1, 2]}
          - strategies:batched_runs: {loss: log cosh, n: [4, 5], d: 2, odd: true}
          - strategies:batched_runs: {loss: hinge, n: 5, d: 2, K: 8, size: [1, 2], pace: 3}
            where: promises:rests_and_moves_on
          - strategies:batched_runs: {loss: log cosh, n: 4, d: 2, K: 3, height: 0.000000000001}
          - strategies:batched_runs: {loss: log cosh, n: 4, d: 2, K: 3, height: 1000000000000}
          # Where steps are tiny, batches are plain, or a slip about them would look like rounding.
          - strategies:batched_runs: {loss: log cosh, n: 4, d: 2, K: 30, size: [2, 2], pace: 0.000003}
          - {strategies:batched_runs: {loss: log cosh, n: 200, d: 10, K: 3, size: [150, 199]}, hidden: 0}
          - {strategies:batched_runs: {loss: log cosh, n: 20, d: 2, K: 200, size: [1, 3]}, hidden: 0}
          - {strategies:batched_runs: {loss: log cosh, n: 4, d: 2, K: 3}, vary: [w0, X, y]}
          - strategies:batched_runs: {loss: log cosh, n: 4, d: [2, 3], K: 3, pattern: first zero}
          - strategies:batched_runs: {loss: log cosh, n: 4, d: [2, 3], K: 3, pattern: last zero}
          - strategies:batched_runs: {loss: log cosh, n: 4, d: [2, 3], K: 3, pattern: cancelling}
          - strategies:batched_runs: {loss: log cosh, n: 4, d: 2, K: 3, size: [2, 2], reach: 10000, pace: 100}
          - {strategies:batched_runs: {loss: log cosh, n: 4, d: 2, K: 3, size: [2, 2], reach: 0.00001}, hidden: 0}
          - {strategies:batched_runs: {loss: log cosh, n: 200, d: 10, K: 200, size: [1, 4]}, hidden: 0}
          - strategies:leaping_batches: {leap: 1000000}
    hints: hints/sgd.yaml
