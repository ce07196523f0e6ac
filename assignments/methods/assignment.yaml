grader: 1
title: Faster methods on real data
seed: 1
slips: 0.75
source: lab.ipynb
files: [tumours.py, data]
introduction: |
  You will write eight tools of optimisation, and race them on measurements of 569 breast tumours
  (Wolberg, Mangasarian, Street and Street, CC BY 4.0; see `data/CREDIT.md`). The module `tumours`
  holds the matrix `A`, with a row $a_i$ for each of the $n$ tumours, and labels $y_i = \pm 1$. Its
  `loss` is $\frac1n \sum_i \log(1 + e^{-y_i a_i \cdot x}) + \frac{\rho}{2} \|x\|^2$, where $\rho$
  is `RIDGE`. Your functions are tested on other problems too.

  `f(x)` returns a float, `grad(x)` the gradient $\nabla f(x)$, and `hess(x)` the Hessian, each as a
  new value. The *trajectory* of $T \ge 0$ steps is the array of shape `(T + 1, d)` whose rows are
  $x_0, \dots, x_T$. Take every step, however small.

  $f$ is *$L$-smooth* if $\|\nabla f(x) - \nabla f(z)\| \le L \|x - z\|$, and then
  $f(z) \le f(x) + \nabla f(x) \cdot (z - x) + \frac{L}{2} \|z - x\|^2$. We write $x^*$ for a
  minimiser, $B$ for $\|x_0 - x^*\|$, and call $f(x) - f(x^*)$ the *error* of $x$.

variables:
  smoothness:
    type: float
    points: 6
    prompt: |
      A convex function is $L$-smooth exactly if no eigenvalue of its Hessian exceeds $L$ at any
      point. The Hessian of `tumours.loss` is
      $\frac1n \sum_i p_i (1 - p_i) \, a_i a_i^\top + \rho I$, where $p_i = 1 / (1 + e^{a_i \cdot x})$.
      Set `smoothness` to the least such $L$, to five digits.

      Example: with the one row $a_1 = (2, 0)$ and $\rho = 0.5$, it would be 1.5.
    expect: {reference: {rtol: 1.0e-4}}
    secret: true
    hints: hints/smoothness.yaml

functions:
  descend:
    signature: "(grad, x0: Vector, L: float, T: int) -> Trajectory"
    prompt: |
      Return the trajectory of $T$ steps of gradient descent, $x_{t+1} = x_t - \nabla f(x_t) / L$.

      Example: `descend(lambda x: 2 * x, np.array([8.0]), 4.0, 2)` returns `[[8.0], [4.0], [2.0]]`.
    plot: path
    # A test of one step rewards the right update, whatever is wrong with the loop around it.
    tests:
      - name: one step
        points: 3
        given: {strategies:descents: {d: [1, 4], T: 1}, public: 2, hidden: 2}
      - name: a few steps
        points: 5
        given: {strategies:descents: {d: [1, 4], T: [2, 6], slack: 2}}
      - name: any length and scale
        points: 2
        public: 1
        hidden: 1
        cases:
          - {grad: tumours:gradient, x0: &origin [0, 0, 0, 0, 0, 0, 0, 0, 0, 0], L: 2, T: 20}
        given:
          - strategies:descents: {d: [1, 3], T: 0}
          - strategies:descents: {d: [1, 3], T: [2, 4], start: minimiser}
          - {strategies:descents: {d: [2, 3], T: [2, 4], start: patterned}, public: 6}
          - strategies:descents: {d: [2, 6], T: [101, 120], slack: 50}
          - strategies:descents: {d: [2, 3], T: [2, 4], scale: [0.001, 1000], unit: [0.1, 1000]}
            public: 6
    hints: [hints/trajectory.yaml, hints/descend.yaml]

  backtrack:
    signature: "(f, grad, x: Vector, eta: float = 1.0, shrink: float = 0.5) -> float"
    prompt: |
      When $L$ is unknown, try a step and shorten it until it pays. With $g = \nabla f(x)$, which may
      be zero, return the first $s$ among `eta`, `eta * shrink`, `eta * shrink**2`, ... for which
      $f(x - sg) \le f(x) - \frac{s}{2} \|g\|^2$.

      Example: `backtrack(lambda x: 3 * x @ x, lambda x: 6 * x, np.array([1.0]))` returns `0.125`.
    promises: One of the first 20 steps will do, and rounding errors cannot change which.
    tests:
      - name: the defaults
        points: 5
        public: 5
        given:
          strategies:line_searches: {d: [1, 3], scale: [0.02, 10]}
          where: &clear strategies:ends_soon_and_clearly
      - name: any first step and factor
        points: 5
        public: 5
        given:
          strategies:line_searches: {d: [1, 5]}
          eta: {float: [0.01, 20]}
          shrink: {float: [0.1, 0.9]}
          where: *clear
          vary: []
      - name: edge cases
        points: 2
        public: 3
        hidden: 2
        cases:
          - {f: strategies:parabola, grad: strategies:parabola_slope, x: [3]}
          - {f: strategies:parabola, grad: strategies:parabola_slope, x: [1], eta: 2}
        given:
          - {strategies:line_searches: {d: [2, 3], start: patterned}, public: 6, where: *clear}
          - {strategies:line_searches: {d: [1, 3], scale: [100, 10000]}, where: *clear}
          - strategies:line_searches: {d: [1, 3], scale: [0.001, 0.01], level: -5}
            eta: 1000
            where: *clear
    hints: hints/backtrack.yaml

  accelerate:
    signature: "(grad, x0: Vector, L: float, T: int) -> Vector"
    prompt: |
      For a convex, $L$-smooth $f$, return a point whose error is at most $2LB^2/(T+1)^2$, asking for
      at most $T + 1$ gradients. Any such method is right. Nesterov's needs $T$, each at a point $z_t$
      that runs ahead. From $z_0 = x_0$ and $w_0 = 1$, it returns $x_T$:

      $$x_{t+1} = z_t - \nabla f(z_t) / L,$$

      $$w_{t+1} = \frac{1 + \sqrt{1 + 4 w_t^2}}{2},$$

      $$z_{t+1} = x_{t+1} + \frac{w_t - 1}{w_{t+1}} (x_{t+1} - x_t).$$

      Example: on $f(x) = x^2$ with $L = 4$ and $x_0 = 8$, it has $x_1 = z_1 = 4$, $x_2 = 2$,
      $z_2 \approx 1.436$ and $x_3 \approx 0.718$.
    promises: $1 \le T \le 100$.
    budget: {grad: T + 1}
    expect: {error: f(result) - f_star, at_most: 2 * L * B**2 / (T + 1)**2}
    plot: convergence
    tests:
      - name: short runs
        points: 4
        public: 2
        hidden: 2
        given:
          - strategies:slopes: {T: [12, 16], near: [1.25, 1.35]}
          - strategies:slopes: {T: [6, 14], near: [0, 0.3], far: [1.3, 1.7]}
      - name: long runs
        points: 7
        public: 2
        hidden: 2
        given:
          - strategies:slopes: {T: [60, 100], near: [1.1, 1.75]}
          - strategies:slopes: {T: [30, 100], near: [0, 1.4], far: [1.1, 1.8]}
          # Gradients taken behind the momentum miss the bound only narrowly, as here by a third.
          - {strategies:slopes: {T: 100, near: 1.46, far: 0.94}, public: 1, hidden: 1}
      - name: edge cases
        points: 3
        public: 2
        hidden: 1
        given:
          - strategies:slopes: {T: [1, 3]}
          - strategies:slopes: {T: [20, 40], near: [1.1, 1.6], scale: [0.01, 1000], unit: [0.1, 100]}
            public: 5
    hints: hints/accelerate.yaml

  proximal_descent:
    signature: "(grad, x0: Vector, L: float, weight: float, T: int) -> Trajectory"
    prompt: |
      The *lasso* minimises $F(x) = f(x) + \lambda \sum_i |x_i|$, where $\lambda \ge 0$ is `weight`.
      The sum has kinks, so `grad` is the gradient of $f$ alone. A *proximal step* first goes to
      $v = x_t - \nabla f(x_t) / L$. It then moves each entry of $v$ towards zero by $\lambda / L$,
      stopping at zero, and that is $x_{t+1}$. Return the trajectory of $T$ steps.

      Example: `proximal_descent(lambda x: x.copy(), np.array([6.0, -1.0]), 2.0, 2.0, 1)` returns
      `[[6.0, -1.0], [2.0, 0.0]]`. Here $v = (3, -0.5)$.
    plot: path
    tests:
      - name: one step
        points: 4
        given:
          strategies:lassos: {d: [3, 5], T: 1, weight: [3, 15]}
          # One entry stops at zero, and others of both signs do not.
          where: set(np.sign(reference(grad, x0, L, weight, T)[1])) == {-1, 0, 1}
      - name: a few steps
        points: 6
        given: {strategies:lassos: {d: [1, 4], T: [2, 6]}}
      - name: any length, weight and scale
        points: 2
        public: 1
        hidden: 1
        cases:
          - {grad: tumours:squares_gradient, x0: *origin, L: 8, weight: 0.05, T: 20}
        given:
          - strategies:lassos: {d: [1, 3], T: 0}
          - strategies:lassos: {d: [1, 3], T: [2, 4], weight: 0, start: origin}
          - strategies:lassos: {d: [1, 3], T: [3, 6], weight: [50, 200]}
          - strategies:lassos: {d: [2, 3], T: [2, 4], start: minimiser}
          - {strategies:lassos: {d: [2, 3], T: [2, 4], start: patterned}, public: 4}
          - strategies:lassos: {d: [2, 6], T: [101, 120], slack: 50}
          - strategies:lassos: {d: [2, 3], T: [2, 4], scale: [0.001, 1000], unit: [0.1, 1000]}
            public: 6
    hints: [hints/trajectory.yaml, hints/proximal_descent.yaml]

  newton:
    signature: "(grad, hess, x0: Vector, T: int) -> Trajectory"
    prompt: |
      Newton's method has $x_{t+1} = x_t - p$, where $p$ solves $\nabla^2 f(x_t) \, p = \nabla f(x_t)$.
      Return the trajectory of $T$ steps. Far from $x^*$ a step may go uphill; take it all the same.

      Example: `newton(lambda x: x**3, lambda x: np.diag(3 * x**2), np.array([9.0]), 2)` returns
      `[[9.0], [6.0], [4.0]]`.
    promises: Every Hessian is positive definite and well conditioned.
    # Room for a tiny ridge, and for stopping once the steps are tiny.
    expect: {reference: {rtol: 1.0e-4, atol: 1.0e-4}}
    plot: path
    tests:
      - name: one step
        points: 3
        given: {strategies:newton_runs: {d: [2, 4], T: 1}, public: 2, hidden: 2}
      - name: a few steps
        points: 5
        given: {strategies:newton_runs: {d: [1, 4], T: [2, 4]}}
      - name: any length and scale
        points: 2
        public: 1
        hidden: 1
        cases:
          - {grad: tumours:gradient, hess: tumours:hessian, x0: *origin, T: 6}
        given:
          - strategies:newton_runs: {d: [1, 3], T: 0}
          - strategies:newton_runs: {d: 1, T: [2, 4], start: minimiser}
          - {strategies:newton_runs: {d: [2, 3], T: [1, 3], start: patterned}, public: 4}
          - {strategies:newton_runs: {d: [1, 6], T: [8, 12], shift: [-50, 50]}, public: 3}
          - strategies:newton_runs: {d: [2, 3], T: [2, 4], scale: [1, 1000], unit: [0.01, 1]}
            public: 3
    hints: [hints/trajectory.yaml, hints/newton.yaml]

  frank_wolfe:
    signature: "(grad, x0: Vector, radius: float, T: int) -> Trajectory"
    prompt: |
      The Frank-Wolfe method minimises $f$ over the ball $\sum_i |x_i| \le r$, where $r$ is `radius`.
      Step $t = 0, 1, \dots$ finds the point $s$ of the ball at which $\nabla f(x_t) \cdot s$ is
      least. That is a *corner*, with one entry $\pm r$ and the others zero. Then
      $x_{t+1} = (1 - \gamma) x_t + \gamma s$, with $\gamma = 2 / (t + 2)$. Return the trajectory of
      $T$ steps.

      Example: `frank_wolfe(lambda x: x - [2, -3], np.zeros(2), 3.0, 2)` returns
      `[[0.0, 0.0], [0.0, -3.0], [2.0, -1.0]]`.
    promises: "`x0` lies in the ball, and at every step one corner is clearly best."
    require:
      - np.abs(x0).sum() <= radius
      - strategies:one_entry_leads
    plot: path
    tests:
      - name: one step
        points: 4
        given: {strategies:ball_runs: {d: [2, 5], T: 1}, public: 5}
      - name: a few steps
        points: 6
        given: {strategies:ball_runs: {d: [2, 4], T: [3, 6]}}
      - name: any length and scale
        points: 2
        public: 1
        hidden: 1
        cases:
          - {grad: tumours:squares_gradient, x0: *origin, radius: 0.5, T: 4}
        given:
          - strategies:ball_runs: {d: [1, 3], T: 0}
          - strategies:ball_runs: {d: 1, T: [2, 6], start: origin}
          - {strategies:ball_runs: {d: [3, 4], T: [2, 4], start: patterned}, public: 4}
          - strategies:ball_runs: {d: [2, 6], T: [30, 60]}
          - strategies:ball_runs: {d: [2, 3], T: [3, 6], scale: [0.001, 1000], unit: [0.01, 1000]}
            public: 6
    hints: [hints/trajectory.yaml, hints/frank_wolfe.yaml]

  minibatch_gradient:
    signature: "(row_gradient, n: int, x: Vector, size: int, rng) -> Vector"
    prompt: |
      A loss is the mean of $n$ rows' losses, and `row_gradient(i, x)` returns the gradient of row
      $i$, from 0 to $n - 1$. Estimate the loss's gradient at `x` from a *batch* of `size` rows. Draw
      it afresh from `rng`, a NumPy `Generator`, with or without replacement, and ask about no other
      rows. The estimate must be *unbiased*: its expected value is the mean of all $n$ rows' gradients.

      Example: if three rows have the gradients 0, 3 and 9, two different rows give 1.5, 4.5 or 6.
      Their mean is 4, as is that of the rows.
    promises: $1 \le$ `size` $\le n$.
    expect: {check: checks:is_a_minibatch}
    tests:
      # Each case makes 2,000 calls, so there are few.
      - name: a few rows
        points: 9
        call: calls:many_draws
        public: 1
        hidden: 1
        given:
          - &batches
            n: 3
            size: 2
            x: {array: {shape: [3], entries: [1, 5]}}
            seed: {int: [0, 999]}
            vary: []
          - {<<: *batches, n: 6, size: {int: [3, 4]}}
      - name: one row, all rows or many
        points: 3
        call: calls:many_draws
        public: 1
        hidden: 1
        cases:
          - {n: 1, size: 1, x: [1, 2, 3], seed: 0}
          - {n: 3, size: 3, x: [1, 2, 3], seed: 0}
        given:
          - {<<: *batches, size: 1}
          - {<<: *batches, n: {int: [110, 150]}, size: {int: [4, 6]}}
    hints: hints/minibatch_gradient.yaml

  Adam:
    signature: "(eta: float, beta1: float = 0.9, beta2: float = 0.999, eps: float = 1e-8)"
    prompt: |
      Adam gives each entry a step size of its own. Each object keeps running means $m$ and $v$, which
      start at zero. Its method `step(x, g)` takes any point, and a gradient that may be tiny or zero.
      On its call number $t = 1, 2, \dots$ it sets, entry by entry, $m = \beta_1 m + (1 - \beta_1) g$
      and $v = \beta_2 v + (1 - \beta_2) g^2$. With $\hat m = m / (1 - \beta_1^t)$ and
      $\hat v = v / (1 - \beta_2^t)$, it returns the new vector

      $$x - \eta \, \frac{\hat m}{\sqrt{\hat v} + \varepsilon}.$$

      Example: `Adam(0.1).step(np.zeros(2), np.array([5.0, -0.01]))` returns `[-0.1, 0.1]`, nearly.
    promises: $0 \le \beta_1, \beta_2 < 1$.
    tests:
      - name: one step
        points: 2
        call: calls:default_steps
        public: 2
        hidden: 2
        given: &run
          d: {int: [2, 4]}
          x0: {array: {shape: [d], entries: [-5, 5]}}
          gs: {array: {shape: [1, d], entries: [-5, 5]}}
          eta: {float: [0.01, 0.5]}
          where: abs(gs).min() > 0.3
          vary: []
      - name: the defaults
        points: 3
        call: calls:default_steps
        given: &short_run {<<: *run, gs: {array: {shape: [[2, 5], d], entries: [-5, 5]}}}
      - name: any settings
        points: 3
        call: calls:steps
        given: &settings
          d: {int: [1, 4]}
          T: {int: [2, 6]}
          xs: {array: {shape: [T, d], entries: [-5, 5]}}
          gs: {array: {shape: [T, d], entries: [-100, 100]}}
          eta: {float: [0.01, 1]}
          beta1: {float: [0.1, 0.99]}
          beta2: {float: [0.1, 0.99]}
          eps: {choice: [0.1, 0.001]}
          vary: []
      - name: tiny gradients and long runs
        points: 1
        call: calls:default_steps
        public: 2
        hidden: 2
        given:
          - {<<: *run, gs: {array: {shape: [[2, 3], d], entries: [-0.001, 0.001]}}, where: gs.all()}
          - {<<: *run, gs: {array: {shape: [[30, 40], d], entries: [-5, 5]}}, where: gs.all()}
      - name: edge cases
        points: 1
        call: calls:steps
        given:
          <<: *settings
          beta1: {float: [0, 0.99]}
          beta2: {float: [0, 0.99]}
          vary: [xs, gs, beta1, beta2]
      - name: two at once
        points: 2
        call: calls:two_at_once
        public: 2
        hidden: 3
        given: *short_run
    hints: hints/Adam.yaml

questions:
  rates:
    points: 12
    prompt: |
      Let $f$ be convex and $L$-smooth. Prove that the error of `descend` after $T \ge 1$ steps is at
      most $LB^2 / (2T)$. Then plot the errors of `descend` and `accelerate` on `tumours.loss` against
      $T$, from zero and on logarithmic axes, each beside its bound. The least value is
      `tumours.LEAST_LOSS`, and $B \le 4.06$. Put the plot's cell just below your proof, and say what
      it shows.
    rubric:
      Shows that each step lowers f by at least the squared gradient over 2L: 3
      Bounds one step's error by a difference of squared distances, using convexity: 3
      Telescopes, and uses that the errors never rise: 3
      Plots both errors and both bounds, and reads the plot rightly: 3
  shrinking:
    points: 8
    prompt: |
      Let $c \ge 0$. Prove that moving each entry of $v$ towards zero by $c$, and stopping at zero,
      gives the only minimiser of $c \sum_i |x_i| + \frac12 \|x - v\|^2$. Deduce that if a step of
      `proximal_descent` stays where it is, and $f$ is convex, that point minimises $F$.
    rubric:
      Treats each entry on its own, and says why the minimiser is unique: 2
      Covers entries that reach zero and entries that do not: 3
      Shows that a fixed point minimises F, using convexity: 3
