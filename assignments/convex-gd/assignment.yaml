grader: 1
title: Convexity and gradient descent
seed: 1
slips: 0.75
introduction: |
  Some arguments are functions of one vector of $d$ entries. `f(x)` returns a float, and `grad(x)`
  returns the gradient $\nabla f(x)$ as a new vector, or at a kink a subgradient, which serves as
  well. $\|x\|$ is the Euclidean norm.

  $f$ is *$L$-Lipschitz* if $|f(x) - f(y)| \le L \|x - y\|$ for all $x$ and $y$, so that no gradient
  is longer than $L$. We write $x^*$ for a minimiser and $f^*$ for its value. Descent starts at
  $x_0$, within a distance $B$ of $x^*$.

functions:
  is_psd:
    signature: "(H: Matrix) -> bool"
    prompt: |
      A symmetric matrix $H$ is *positive semidefinite* (PSD) if $v^\top H v \ge 0$ for every $v$,
      or equally if all its eigenvalues are at least 0. Return whether `H` is PSD. An eigenvalue of
      0 can come out slightly negative, so use a tolerance from $10^{-12}$ to $10^{-4}$.

      Example: `is_psd(np.array([[1.0, 2.0], [2.0, 1.0]]))` returns `False`, since the eigenvalues
      are 3 and $-1$.
    promises: $H$ is symmetric, with 1 to 8 rows. If it is not PSD, an eigenvalue is at most $-10^{-3}$.
    reference: reference.convexity:is_psd
    require:
      - len(H) <= 8 and (H == H.T).all()
      - exactly_psd(H) if answer else clearly_not_psd(H)
    tests:
      - name: clear cases
        points: 6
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
          - H: [[5, -3, -3], [-3, 5, -3], [-3, -3, 5]]
            answer: false
            family: small blocks pass
            because: v = [1, 1, 1] gives v'Hv = -3, which is negative.
          - H: [[-2, 1], [1, -2]]
            answer: false
            family: two negative
            because: v = [1, 0] gives v'Hv = -2, which is negative.
        hidden_cases:
          - {H: [[4, 1], [1, 3]], answer: true, family: definite}
          - {H: [[-3]], answer: false, family: one negative}
        given:
          - {psd_matrices: {d: [2, 8], size: [5, 60]}, where: family == "definite"}
          - indefinite_matrices:
              {kind: [one negative, two negative, positive entries], d: [2, 6], size: [4, 60]}
      - name: singular matrices
        points: 3
        cases:
          - {H: [[0, 0], [0, 0]], answer: true, family: singular, because: v'Hv is always 0.}
          - H: [[0, 0], [0, -1]]
            answer: false
            family: zero corner
            because: v = [0, 1] gives v'Hv = -1, which is negative.
          - H: [[1, 1, 0], [1, 1, 1], [0, 1, 1]]
            answer: false
            family: zero pivot
            because: v = [1, -2, 1] gives v'Hv = -2, which is negative.
        given:
          # With several eigenvalues of 0, rounding all but surely makes one of them negative.
          - {psd_matrices: {d: [4, 6], rank: [1, 3], size: [8, 20]}, public: 5}
          - {indefinite_matrices: {kind: zero corner, d: [3, 6], size: [2, 60]}, public: 1, hidden: 2}
      - name: near misses
        points: 3
        public: 2
        hidden: 3
        cases:
          - {H: [[3]], answer: true, family: definite, because: v'Hv is 3 v1^2.}
          - H: [[0.5, 0], [0, -0.002]]
            answer: false
            family: barely
            because: v = [0, 1] gives v'Hv = -0.002, which is negative.
        given:
          - {psd_matrices: {d: [1, 8], size: [0.001, 0.1]}, where: family == "definite"}
          - {indefinite_matrices: {kind: barely, d: [2, 6], size: [2, 100]}, public: 3}
          - {indefinite_matrices: {kind: small blocks pass, d: [4, 8], size: [4, 60]}, public: 1}
    hints: hints/is_psd.yaml

  is_convex:
    signature: "(f, lo: Vector, hi: Vector) -> bool"
    prompt: |
      A function is *convex* if no chord lies below it: for all $x$, $y$ and $0 \le \lambda \le 1$,

      $$f(\lambda x + (1 - \lambda) y) \le \lambda f(x) + (1 - \lambda) f(y).$$

      Return whether `f` is convex on the *box* `lo <= x <= hi`, by trying at least 500 chords
      between random points of it. Stay in the box. Where `f` is straight the two sides are equal,
      so allow for rounding with a tolerance from $10^{-12}$ to $10^{-4}$.

      Example: `is_convex(lambda x: -x[0]**2, np.array([1.0]), np.array([3.0]))` returns `False`.
      Halfway from 1 to 3, `f` is $-4$ and the chord is at $-5$.
    promises: >
      $d \le 4$. If `f` is not convex, at least 5% of random chords show it by more than $10^{-3}$,
      whether $\lambda$ is random or $1/2$.
    reference: reference.convexity:is_convex
    budget: {f: 50000}
    plot: chord
    require:
      - len(lo) <= 4
      - chord_gaps(f, lo, hi).max() < 1e-13 if answer else violation_rate(f, lo, hi) >= 0.056
    tests:
      # A convex case costs a right answer 1,500 calls and any other far fewer, so there are few.
      - name: ordinary functions
        points: 12
        public: 2
        hidden: 2
        cases:
          - f: strategies:kinked_bowl
            lo: [1, 1]
            hi: [3, 3]
            answer: true
            family: kinked
            because: Squares and absolute values are convex, and so is their sum.
          - f: strategies:dome
            lo: [1]
            hi: [3]
            answer: false
            family: concave
            witness: [[1], [3]]
            because: Halfway from [1.0] to [3.0], f is -4, above the chord's -5.
        given:
          - {convex_functions: {kind: smooth, d: 1}, public: 0, hidden: 1}
          - nonconvex_functions: {kind: [double well, off centre, monotone, concave kink]}
            public: 4
          - nonconvex_functions: {kind: [saddle, inner saddle], d: [2, 4]}
      - name: edge cases
        points: 6
        public: 2
        hidden: 1
        given:
          - {strategies:planes: {d: 2}, public: 1}
          - {strategies:planes: {d: 1, is_level: true}, public: 1}
          - {convex_functions: {kind: only on the box, d: [2, 4], kinks: true}, public: 1}
          - nonconvex_functions: {kind: only on the box, d: [1, 3]}
            public: 1
          - nonconvex_functions: {kind: concave, d: [2, 4], box: uneven}
          - faintly_nonconvex_functions: {kind: [shallow, raised], d: [1, 2]}
          - faintly_nonconvex_functions: {kind: [low edge, high edge], d: [2, 4], box: nested}
            public: 3
          - faintly_nonconvex_functions: {kind: [dent, spike, low rim, high rim], box: wide}
            public: 6
    hints: hints/is_convex.yaml

  gd:
    signature: "(grad, x0: Vector, eta: float, T: int) -> Trajectory"
    prompt: |
      Gradient descent steps against the gradient: $x_{t+1} = x_t - \eta \nabla f(x_t)$. Return the
      array of shape `(T + 1, d)` whose rows are $x_0, \dots, x_T$. Take all $T \ge 0$ steps, even
      where the gradient is small or $f$ rises.

      Example: `gd(lambda x: 2 * (x - 5), np.array([1.0]), 0.25, 2)` returns
      `[[1.0], [3.0], [4.0]]`.
    reference: reference.descent:gd
    budget: {grad: T + 1}
    plot: path
    require:
      - "stable_run(lambda x, t: x - eta * grad(x), x0, T)"
    tests:
      - name: a few steps
        points: 8
        public: 1
        hidden: 2
        cases:
          - {grad: strategies:towards_five, x0: [1], eta: 0.1, T: 3, family: bowl}
        given:
          - descent_runs: {kind: bowl, d: 2, T: [3, 5]}
          - descent_runs: {kind: quadratic, d: [3, 4], T: [2, 4]}
      - name: long runs
        points: 7
        public: 1
        hidden: 1
        given:
          # Short steps keep a run moving to its end, so that every row tells.
          - descent_runs: {kind: [smooth, wavy], d: [2, 8], T: [101, 150], eta: [0.002, 0.005]}
          - descent_runs: {kind: kinked, d: [1, 2], T: [10, 30]}
      - name: edge cases
        points: 3
        public: 1
        hidden: 1
        given:
          - descent_runs: {kind: bowl, d: [1, 3], T: 0}
          - descent_runs: {kind: at the minimiser, d: [1, 3], T: [2, 5]}
          - descent_runs:
              {kind: [from the origin, cancelling, overshooting, level slope], d: [1, 3], T: [1, 5]}
            public: 6
          - descent_runs: {kind: [flat, steep, far], d: [1, 3], T: [3, 6], eta: [0.02, 0.06]}
            public: 5
          # The gradient falls below 1e-6 while the steps still show.
          - descent_runs: {kind: flat, d: 1, T: 25, eta: 0.05}
    hints: hints/gd.yaml

  step_size:
    signature: "(B: float, L: float, T: int) -> float"
    prompt: |
      Return the fixed step $\eta$ that makes `regret_bound(B, L, eta, T)` smallest. Derive that
      bound first, in its task below, and set its derivative in $\eta$ to zero.

      Example: `step_size(6.0, 2.0, 4)` returns `1.5`.
    promises: $B, L > 0$ and $T \ge 1$.
    erratum: Some notes get this step's dependence on $T$ wrong.
    reference: reference.rates:step_size
    tests:
      - name: the formula
        points: 6
        cases:
          - {B: 6, L: 2, T: 25}
        given: {B: {float: [1, 20]}, L: {float: [1, 20]}, T: {int: [2, 1000]}, vary: []}
      - name: edge cases
        points: 2
        given: {B: {float: [0.01, 1000]}, L: {float: [0.01, 1000]}, T: {int: [1, 100000]}}
    hints: hints/step_size.yaml

  iterations_needed:
    signature: "(B: float, L: float, eps: float) -> int"
    prompt: |
      With the best fixed step, $T$ steps of descent guarantee an error of at most $LB/\sqrt{T}$.
      Return the smallest whole $T \ge 1$ for which that is at most `eps`.

      Example: `iterations_needed(1.0, 1.0, 0.3)` returns `12`. The guarantee is 0.302 after 11
      steps, and 0.289 after 12.
    promises: The answer is at most 10,000, and rounding errors cannot change it.
    reference: reference.rates:iterations_needed
    require:
      - strategies:rounding_cannot_change_the_count
    tests:
      - name: rounding up
        points: 6
        public: 5
        cases:
          - {B: 2, L: 3, eps: 0.9}
        given:
          B: {float: [1, 9]}
          L: {float: [1, 9]}
          eps: {float: [0.2, 2]}
          where: L * B > 2 * eps and 0.1 < (L * B / eps) ** 2 % 1 < 0.9
          vary: []
      - name: edge cases
        points: 2
        cases:
          - {B: 2, L: 4, eps: 8}
          - {B: 1, L: 2, eps: 50}
          - {B: 2.005, L: 3, eps: 3}
          - {B: 1.995, L: 3, eps: 3}
        given:
          # Powers of two meet the bound with equality, and nothing is rounded on the way.
          - {B: &power {choice: [0.25, 0.5, 1, 2, 4]}, L: *power, eps: *power, vary: []}
          - {B: {float: [0.01, 100]}, L: {float: [0.01, 100]}, eps: {float: [0.001, 100]}}
    hints: hints/iterations_needed.yaml

  regret:
    signature: "(f, xs: Matrix, f_star: float) -> float"
    prompt: |
      The *regret* of a point $x$ is $f(x) - f^*$, where $f^*$ is `f_star`. Return the total regret
      of all the rows of `xs`.

      Example: `regret(lambda x: x[0]**2 + 3, np.array([[2.0], [1.0]]), 3.0)` returns `5.0`, which
      is $(7 - 3) + (4 - 3)$.
    promises: There is at least one row.
    reference: reference.rates:regret
    tests:
      - name: the sum
        points: 6
        cases:
          - {f: strategies:raised_parabola, xs: [[4], [2], [1]], f_star: 3}
        given:
          visited_points: {d: [1, 6], n: [2, 12]}
          where: len(set(map(f, xs))) == len(xs)
      - name: edge cases
        points: 2
        public: 1
        hidden: 1
        given:
          - visited_points: {d: [2, 3], n: 1}
          - visited_points: {d: [1, 2], n: [5, 7], repeats: true}
          - {visited_points: {d: 3, n: 3, scale: [0.001, 1000]}, public: 3}
    hints: hints/regret.yaml

  regret_bound:
    signature: "(B: float, L: float, eta: float, T: int) -> float"
    prompt: |
      Let $f$ be convex and $L$-Lipschitz, and write $r_t = \|x_t - x^*\|$. Expanding $r_{t+1}^2$
      shows that each step of size $\eta$ has

      $$f(x_t) - f^* \le \frac{r_t^2 - r_{t+1}^2}{2 \eta} + \frac{\eta}{2} \|\nabla f(x_t)\|^2.$$

      Add this up over $t = 0, \dots, T - 1$, and most distances cancel. Drop the last one, and put
      in $B$ for the first and $L$ for each gradient's norm. Return this bound on the total regret.

      Example: `regret_bound(6.0, 2.0, 1.0, 4)` returns `26.0`. The distances give 18, and each step
      adds 2.
    promises: All arguments are positive.
    reference: reference.rates:regret_bound
    tests:
      - name: the formula
        points: 6
        cases:
          - {B: 5, L: 3, eta: 0.5, T: 4}
        given:
          {B: {float: [1, 20]}, L: {float: [1, 20]}, eta: {float: [0.01, 1]}, T: {int: [2, 1000]}, vary: []}
      - name: edge cases
        points: 2
        given:
          B: {float: [0.01, 1000]}
          L: {float: [0.01, 1000]}
          eta: {float: [0.001, 100]}
          T: {int: [1, 100000]}
    hints: hints/regret_bound.yaml

  minimize:
    signature: "(f, grad, x0: Vector, B: float, L: float, T: int) -> Vector"
    prompt: |
      `f` is convex and $L$-Lipschitz, and has a minimiser within $B$ of `x0`. Return a point $x$
      with $f(x) - f^* \le LB/\sqrt{T}$. At its best step, `regret_bound` is $T$ times that, so $T$
      steps of descent can find one. Any method within the budget is right if it meets the bound on
      every such function, the worst included.

      Example: for $f(x) = 2 |x - 20| + 1$ with `x0` at 15, $B = 6$, $L = 2$ and $T = 4$, any point
      from 17 to 23 is right.
    promises: $4 \le T \le 400$.
    erratum: The last iterate can miss the bound. Which quantity does the regret bound control?
    reference: reference.descent:minimize
    facts: {tuned_step: reference.rates:step_size}
    budget: {grad: T + 1, f: 2 * T + 4}
    expect: {error: f(result) - f_star, at_most: L * B / sqrt(T)}
    plot: convergence
    require:
      - 4 <= T <= 400 and norm(x0 - x_star) <= B * (1 + 1e-9)
      - abs(f(x_star) - f_star) <= 1e-9 * L * B and norm(grad(x0)) <= L * (1 + 1e-9)
    tests:
      # The last iterate passes the first two tests, so most of the points lie in the third.
      - name: everyday functions
        points: 3
        public: 1
        hidden: 1
        cases:
          - {f: strategies:vee, grad: strategies:vee_slope, x0: [15], B: 6, L: 2, T: 4, x_star: [20], f_star: 1}
        given:
          - lipschitz_problems:
              {kind: [distance, absolute values, lopsided, flat bottom], d: [1, 6], T: [9, 36], B: [1, 9], L: [1, 9]}
            public: 3
            hidden: 2
          - lipschitz_problems: {kind: at the minimiser, d: [1, 3], T: [4, 9]}
      - name: any scale
        points: 4
        public: 1
        hidden: 1
        given:
          - valleys: {<<: &slope {slope: 0.5, start: [0.9871, 0.0137], T: 64, rotate: false}, B: [20, 100], L: [0.05, 0.2]}
          - valleys: {<<: *slope, B: [0.05, 0.2], L: [20, 100]}
          - lipschitz_problems: {kind: distance, d: [1, 2], T: [16, 25], B: [0.001, 1000], L: [0.001, 1000]}
            public: 3
      - name: worst-case functions
        points: 13
        public: 1
        hidden: 0
        cases:
          # The last iterate is high on the valley's side, and the one before it is near the floor.
          - f: strategies:zigzag
            grad: strategies:zigzag_slope
            x0: [3.88, 2.47]
            B: 1
            L: 1
            T: 4
            x_star: [3, 2]
            f_star: 1
        given:
          # Against the last iterate: of the best step, of a shorter one, and of shrinking ones.
          - {stairs: {T: [4, 6]}, hidden: 2}
          - {stairs: {T: 63, step: 0.36}, hidden: 1}
          - stairs: {T: 24, decay: true}
          # Against other averages.
          - stairs: {T: 24, decay: true, averaged: 1}
          - stairs: {T: 63, averaged: 0.5}
          # Against long steps. On the first, the right average all but meets the bound.
          - {valleys: {T: [16, 64], rotate: false, B: [1, 5], L: [1, 5]}, public: 2, hidden: 2}
          - valleys: {slope: 0.0125, start: [0.998, 0.049], T: 400, rotate: false}
          # Against short steps, and too few.
          - valleys: {slope: 0.16, start: [0.9999, 0.0001], T: 64, rotate: false}
          - {walls: {T: 100, n: 26}, hidden: 1}
          - walls: {T: 20, n: 17}
          # Against the best iterate of other steps.
          - strategies:against_shrinking_steps: {}
          - strategies:against_halved_steps: {}
    hints: hints/minimize.yaml
