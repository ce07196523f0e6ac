grader: 1
title: Projected descent and learning
seed: 1
introduction: |
  Vectors are float64 NumPy arrays of shape `(d,)`, also when $d = 1$, and norms are Euclidean.
  `f(x)` takes one vector and returns a float. `grad(x)` returns a new vector: at a kink it is a
  subgradient, and at a minimiser it may be zero. No function may modify its arguments.

  `project(x)` returns the point of a closed convex set that is nearest to `x`. The start `x0`
  lies in that set, and no two of its points are more than $D$ apart.

  A data set `X` has a row for each of at most 200 examples, and at most 10 columns. There is no
  intercept. A risk is a *sum* over the rows.

  Arguments are passed by position. You may return a NumPy scalar for a number, nested lists for
  an array and a list for a tuple; the functions that you are given take lists too. NumPy's
  warnings are not failures.

  *Close* means that every entry is within $10^{-7} \max(1, m)$ of the expected one, where $m$ is
  the size of the largest expected entry. In a *stable* run the iterates stay below $10^6$, and
  rounding does not grow along the way. A budget counts different points: asking again at the
  same point is free.

functions:
  project_box:
    signature: "(x: Vector, lo: Vector, hi: Vector) -> Vector"
    prompt: Return the point $z$ nearest to $x$ that has $lo \le z \le hi$ in every coordinate.
    promises: >
      $1 \le d \le 50$. The bounds are finite and $lo \le hi$; in some coordinates they may be
      equal. Your answer must be close.
    reference: reference.projections:project_box
    require:
      - len(x) <= 50 and (lo <= hi).all()
    tests:
      - name: each side
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:box_points: {kind: below, d: [1, 2]}
          - strategies:box_points: {kind: above, d: [1, 2]}
          - strategies:box_points: {kind: inside, d: [1, 3]}
      - name: several sides at once
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:box_points: {kind: mixed, d: 3}
          - strategies:box_points: {kind: flat, d: [3, 5]}
          - strategies:box_points: {kind: mixed, d: [30, 50]}
    hints:
      - name: one side only
        always: close(result[x <= hi], expected[x <= hi]) and close(result[x > hi], x[x > hi])
        say: Entries above hi come back unchanged. The box has two sides in each coordinate.
        mistakes: [lower_side_only]
      - name: the other side only
        always: close(result[x >= lo], expected[x >= lo]) and close(result[x < lo], x[x < lo])
        say: Entries below lo come back unchanged. The box has two sides in each coordinate.
        mistakes: [second_line_forgets_first]
      - name: always a corner
        always: ((result == lo) | (result == hi)).all()
        say: >
          Every entry that you return is one of the bounds. Follow an entry that already lies
          between them through your code: should it move?
        mistakes: [swapped_min_and_max, nearest_corner]
      - name: one range for all
        when: len(x) > 1
        always: len(set(result[result != x])) <= 2 and set(result[result != x]) <= {*lo, *hi}
        say: You move entries to at most two values. Each coordinate has a lo and a hi of its own.
        mistakes: [one_bound_for_all]
      - name: sides of no length
        problem: [value, raised]
        always: passed or (lo == hi).any()
        say: >
          Only boxes with lo = hi in some coordinate go wrong. Do you divide by a side's length,
          or mishandle an entry that equals a bound?
        mistakes: [divides_by_the_side]
      - name: in place
        problem: modified
        say: >
          The caller still needs its arrays. Assigning to entries, or passing out=, changes them
          where they are, and a second name is not a copy.
        mistakes: [clips_in_place]

  project_ball:
    signature: "(x: Vector, center: Vector, r: float) -> Vector"
    prompt: Return the point nearest to $x$ in the solid ball of radius $r$ around `center`.
    promises: >
      $1 \le d \le 50$ and $r > 0$. The point may lie inside the ball, and may be its centre. Your
      answer must be close.
    reference: reference.projections:project_ball
    require:
      - len(x) <= 50 and r > 0
    tests:
      - name: points outside
        points: 5
        public: 1
        hidden: 1
        given:
          - strategies:ball_points: {d: 2, r: [2, 9], centred: true}
          - strategies:ball_points: {d: 1, r: [2, 9]}
          - strategies:ball_points: {d: [2, 3], r: [2, 9]}
          - strategies:ball_points: {d: [10, 50], reach: [10, 1000]}
      - name: inside or just outside
        points: 5
        public: 1
        hidden: 1
        given:
          - strategies:ball_points: {d: [2, 3], r: [4, 9], reach: [0.6, 0.9]}
          - strategies:ball_points: {d: [1, 3], reach: 0}
          - strategies:ball_points: {d: 2, r: [0.1, 0.4], reach: [1.05, 1.3]}
          - {strategies:ball_points: {d: [1, 2], r: [4, 9], reach: [1.2, 1.5]}, where: norm(x) < r}
          - {strategies:ball_points: {d: [4, 50], r: [2, 9], reach: [1.001, 1.01]}, public: 0}
          - {strategies:ball_points: {d: [4, 50], r: [0.1, 0.5], reach: [0.9, 1]}, public: 0}
    hints:
      - name: pushes inside points out
        problem: [value, raised]
        always: passed == (family == "outside")
        when: family == "centre" or close(norm(result - center), r)
        say: Points outside are right, and points inside are not. Which point of a solid ball is nearest to one that is in it?
        mistakes: [always_rescales]
      - name: the centre itself
        problem: [value, raised]
        always: passed or family == "centre"
        say: Only x = center goes wrong. Its distance is 0; do you divide by that before you need to?
        mistakes: [zero_over_zero]
      - name: does not shift back
        always: passed or close(result + center, expected)
        say: Your answer is the nearest point's offset from the centre. The point itself is wanted.
        mistakes: [offset_only]
      - name: forgets the centre
        always: norm(result) <= r * (1 + 1e-9) and (passed or center.any())
        say: Your answer lies in the ball around the origin. Distances here are measured from center.
        mistakes: [ignores_the_centre]
      - name: inside or outside
        always: passed or close(result, x) or family == "inside" and close(norm(result - center), r)
        say: >
          You take a point outside the ball for one inside, or the reverse. What exactly do you
          compare with r: is it the distance from center?
        mistakes: [squared_distance, measures_from_the_origin]
      - name: coordinate by coordinate
        always: passed or len(x) > 1 and close(abs(result - center).max(), min(r, abs(x - center).max()))
        say: You limit each coordinate to r, which describes a cube. A ball limits the Euclidean distance.
        mistakes: [clips_to_a_cube]
      - name: off the surface
        when: family == "outside" and abs(norm(result - center) - r) > 1e-6
        say: x is outside, so the answer lies on the surface. How far is yours from center?
        mistakes: [unit_radius]

  project_simplex:
    signature: "(x: Vector) -> Vector"
    prompt: Return the point nearest to $x$ whose entries are at least 0 and add up to 1.
    promises: >
      $1 \le d \le 50$, and the entries are at most 100 in size. Some may be equal, and all may be
      negative. Each entry of your answer must be within $10^{-6}$, so an exact method is right and
      so are 40 bisections.
    reference: reference.projections:project_simplex
    expect: {reference: {atol: 1e-6}}
    require:
      - len(x) <= 50 and abs(x).max() <= 100
    tests:
      - name: a few entries
        points: 6
        public: 1
        hidden: 2
        given:
          - {strategies:simplex_points: {d: 2, shift: [0.2, 1]}, where: "x[0] != x[1]"}
          - strategies:simplex_points: {d: 3, kept: 2, shift: [0.2, 1], drop: [1, 2]}
            where: x[0] < x[1] > x[2] and x.min() < -0.3
          - strategies:simplex_points: {d: [4, 6], kept: [2, 3], shift: [1, 3]}
      - name: ties, signs and sizes
        points: 6
        public: 1
        hidden: 1
        given:
          - strategies:simplex_points: {d: [3, 4], kept: 2, on_the_plane: true}
          - strategies:simplex_points: {d: 1, shift: [1, 5]}
          - strategies:simplex_points: {d: [2, 4], shift: 0}
          - strategies:simplex_points: {d: [3, 4], kept: 2, shift: [-5, -2]}
          - strategies:simplex_points: {d: [4, 5], kept: 2, ties: true}
          - strategies:simplex_points: {d: [3, 6], kept: 1, shift: [60, 98], drop: [50, 150]}
          - strategies:simplex_points: {d: 50, kept: [5, 30], shift: [-90, -60], drop: [0.1, 5]}
          - {strategies:simplex_points: {d: [30, 50], shift: [60, 98]}, public: 0}
          - {strategies:simplex_points: {d: [20, 50], shift: [-0.5, -0.1], ties: true}, public: 0}
    hints:
      - name: sorted order
        always: close(np.sort(result), np.sort(expected), atol=1e-6)
        say: Your entries are right, but in another order. Each belongs where its entry of x was.
        mistakes: [sorted_order]
      - name: rescales
        always: x.max() <= 0 or close(result * x.clip(0).sum(), x.clip(0))
        say: >
          Rescaling reaches the simplex, but not by the shortest way. Draw d = 2: in which
          direction does the nearest point of a line lie?
        mistakes: [clips_then_rescales]
      - name: negative entries
        when: result.min() < -1e-6
        say: Your answer has a negative entry. Adding up to 1 is only one of the two conditions.
        mistakes: [plane_only, keeps_a_sum_of_one]
      - name: shifts once
        when: result.sum() > 1 + 1e-6
        always: passed == (expected.min() > 0) and (passed or result.min() == 0)
        say: >
          You are right only while no entry ends at 0. Raising a negative entry to 0 adds to the
          sum, and the other entries have to make up for it.
        mistakes: [shifts_then_clips]
      - name: nearly right
        always: close(result, expected, atol=0.02)
        say: Your answers are near, but not within 1e-6. Do you round, or end a search too soon?
        mistakes: [few_bisections]
      - name: only shifts down
        problem: [value, raised]
        always: passed or x.clip(0).sum() < 1
        say: You go wrong only where the positive entries add up to less than 1. Entries may have to rise.
        mistakes: [only_shifts_down]
      - name: softmax
        always: close(np.log(result / result.max()), x - x.max(), atol=1e-6)
        say: This is the softmax of x. It lies on the simplex, but another point there is nearer.
        mistakes: [softmax]
      - name: the sum is not 1
        when: abs(result.sum() - 1) > 1e-4
        say: Your entries do not add up to 1. Which of them stay positive, and how far must those move?
      - name: not the nearest
        when: result.min() >= 0 and abs(result.sum() - 1) < 1e-6
        say: >
          Your point is on the simplex, but is not the nearest. Compare x with the expected point:
          what do the entries that stay positive have in common?

  minimize_on:
    signature: "(f, grad, project, x0: Vector, D: float, L: float, T: int) -> Vector"
    prompt: >
      Return a point $x$ of the set with $f(x) - f^* \le LD/\sqrt{T}$, where $f^*$ is the least
      value of `f` on the set. Any method that meets this bound on every such problem is right.
    promises: >
      `f` is convex and $L$-Lipschitz everywhere, and may be lower outside the set.
      $4 \le T \le 400$ and $d \le 64$. The bound gets a relative slack of $10^{-6}$, and $x$ may
      lie within $10^{-9} \max(1, \|x\|)$ of the set. Passing the cases does not prove that your
      method meets the bound.
    erratum: >
      The lecture's algorithm returns its last iterate, which can miss the bound. Look again at
      which quantity the proof controls. The bound for the steps of `decaying_gd` is larger than
      this one, and they can miss it too.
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
          - strategies:constrained_problems: {kind: within, shape: [ball, box], T: [36, 64], D: [20, 100], L: [20, 100]}
            public: 0
          - strategies:constrained_problems: {kind: within, shape: [ball, box], T: [36, 64], D: [0.01, 0.05], L: [0.01, 0.05]}
            public: 0
      - name: worst-case functions
        points: 6
        public: 1
        hidden: 0
        # Balls stay hidden, because a public case would print the answer to project_ball.
        given:
          - strategies:fenced_problems: {kind: stair, shape: double cone, options: {T: [4, 6]}}
          - strategies:fenced_problems: {kind: stair, shape: double cone, options: {T: 24, averaged: 0.08}}
          - strategies:fenced_problems: {kind: stair, shape: double cone, options: {T: 63, step: 0.36}}
          - strategies:fenced_problems: {kind: wall, shape: double cone, options: {T: 100, n: 26}}
          - strategies:fenced_problems: {kind: valley, shape: double cone, margin: 0.1, options: {T: 64, slope: 0.051, start: [0.811, 0.196]}}
          - strategies:fenced_problems: {kind: valley, shape: double cone, margin: 0.06, options: {T: 64, slope: 0.16, start: [0.019, 0.001]}}
          - strategies:fenced_problems: {kind: valley, shape: double cone, margin: 0.1, options: {T: 400, slope: 0.0125, start: [0.998, 0.049]}}
          - strategies:fenced_problems: {kind: wall, shape: spun polygon, options: {T: 20, n: 17}}
          - strategies:fenced_problems: {kind: stair, shape: spun polygon, options: {T: 63, averaged: 0.7}}
          - strategies:fenced_problems: {kind: ramp, shape: spun polygon, options: {T: 16}}
          - strategies:fenced_problems: {kind: ramp, shape: spun polygon, options: {T: 20}}
          - strategies:fenced_problems: {kind: ramp, shape: spun polygon, options: {T: 28}}
          - {strategies:fenced_problems: {kind: stair, shape: ball, options: {T: 63}}, public: 0, hidden: 1}
          - {strategies:fenced_problems: {kind: stair, shape: ball, options: {T: 63, step: 1.2, averaged: 1}}, public: 0, hidden: 1}
          - {strategies:fenced_problems: {kind: wall, shape: ball, options: {T: 64, n: 17}}, public: 0, hidden: 1}
          - {strategies:fenced_problems: {kind: valley, shape: ball, margin: 0.1, options: {T: 64, slope: 0.048, start: [0.999, 0.001]}}, public: 0, hidden: 1}
          - {strategies:fenced_problems: {kind: valley, shape: ball, margin: 0.1, options: {T: 64, slope: 0.027, start: [0.989, 0.143]}}, public: 0, hidden: 1}
    hints:
      - name: mean over everything
        problem: [shape, type]
        always: isinstance(result, float)
        say: You return one number where a point is wanted. Is it a value of f, or a mean with no axis?
      - name: the whole path
        problem: shape
        when: np.shape(result)[1] == len(x0) and len(result) > 1
        say: You return all the iterates. One point is wanted.
      - name: never moves
        always: close(result, x0, rtol=1e-12)
        say: Your answer is always x0. Is the point that you update the one that you return?
      - name: never projects
        always: trace.project.calls == 0
        say: You never call project, and it is all that tells you where the set is.
        mistakes: [never_projects]
      - name: projects at the end
        always: trace.project.calls <= 2
        when: symptoms:strays_from_the_set
        say: >
          You descend outside the set and project afterwards. The nearest point to where f is low
          need not be where f is lowest on the set.
        mistakes: [projects_at_the_end]
      - name: divides by a zero gradient
        when: np.isnan(result).any() and not trace.grad.values.any(axis=1).all()
        say: A gradient was zero here, and your answer is nan. Do you divide by its norm?
        mistakes: [normalises_zero_gradient]
      - name: descends from outside
        when: symptoms:strays_from_the_set
        say: You take gradients at points outside the set. Does each step start from the point that project returned?
        mistakes: [discards_the_projection]
      - name: an answer outside the set
        when: symptoms:outside_the_set
        say: >
          Your answer is outside the set, though a mean of points in a convex set never is. Which
          points go into it, and do their weights add up to 1?
        mistakes: [averages_before_projecting, one_term_too_many]
      - name: uphill
        when: symptoms:goes_uphill
        say: Your first step follows the gradient, and so goes uphill.
      - name: the last iterate
        when: symptoms:passed_a_better_iterate
        always: symptoms:ends_on_the_last_iterate
        say: >
          You return the iterate at which you stop, although an earlier one was better. The proof
          bounds the mean error of all of them: which point does that vouch for?
        mistakes: [last_iterate, last_iterate_but_one]
      - name: stops early
        when: 0 < trace.grad.calls < T - 1 and trace.grad.values[-1].any()
        say: You stopped with steps to spare. The bound needs all of them, even those that raise f.
        mistakes: [stops_when_f_rises, half_the_steps_best]
      - name: steps too long
        when: symptoms:steps_too_long
        always: symptoms:steps_do_not_vary
        say: Your fixed step is too long here. The best one balances the distance to cover against the size of a step.
        mistakes: [step_doubled, step_without_t]
      - name: steps too short
        when: symptoms:steps_too_short
        say: Your fixed step is too short here to cross the set in time. How should it depend on D, L and T?
        mistakes: [step_halved, step_halved_best, step_over_t]
      - name: shrinking steps
        when: symptoms:steps_decay
        say: >
          Your steps shrink as you go. That suits a run of unknown length, and costs a constant
          factor that this bound has no room for. Here you know T from the start.
        mistakes: [decaying_steps, decaying_steps_best]
      - name: steps without a guarantee
        when: symptoms:steps_vary
        say: >
          Your steps are not one fixed multiple of the gradient. Can you prove this bound,
          with no larger constant, for your rule?
      - name: wrong combination
        when: symptoms:steps_fine
        say: Your steps are right. Look at how you turn the iterates into one point, and which you leave out.
        mistakes: [second_half, one_term_too_many, averages_before_projecting]

  decaying_gd:
    signature: "(grad, project, x0: Vector, D: float, L: float, T: int) -> Trajectory"
    prompt: >
      Take the steps $x_t = \mathrm{project}(x_{t-1} - \frac{c}{\sqrt{t}} \nabla f(x_{t-1}))$ for
      $t = 1, \dots, T$, and return the array of shape `(T + 1, d)` whose rows are
      $x_0, \dots, x_T$. The mean regret of $x_0, \dots, x_{T-1}$ is at most
      $(\frac{D^2}{2c} + c L^2) / \sqrt{T}$. Use the $c$ that makes this smallest.
    promises: >
      $0 \le T \le 200$ and $1 \le d \le 8$. On the set, gradients have norm at most $L$. The run is
      stable, and your answer must be close.
    erratum: Steps are counted from $t = 1$, since $1/\sqrt{t}$ is infinite at 0. The bound needs a bounded set.
    reference: reference.descent:decaying_gd
    budget: {grad: T + 1}
    plot: path
    require:
      - T <= 200 and len(x0) <= 8
      - promises:set_and_constants
      - promises:steady_decay
    tests:
      - name: a few steps
        points: 6
        public: 1
        hidden: 1
        given:
          - strategies:decaying_runs: {kind: roomy, shape: segment, d: 1, T: 3}
          - strategies:decaying_runs: {kind: roomy, shape: double cone, d: [2, 3], T: [4, 5]}
          - strategies:decaying_runs: {kind: beyond, shape: segment, d: 2, T: [3, 5]}
      - name: long runs and none
        points: 6
        public: 1
        hidden: 1
        given:
          - strategies:decaying_runs: {kind: beyond, shape: segment, d: [1, 2], T: 0}
          - strategies:decaying_runs: {kind: at the minimiser, shape: segment, d: [1, 2], T: [4, 6]}
          - strategies:decaying_runs: {kind: kinked, shape: segment, d: 1, T: [8, 20]}
          - strategies:decaying_runs: {kind: beyond, shape: double cone, d: [2, 3], T: 200, D: [0.05, 0.5]}
          - strategies:decaying_runs: {kind: beyond, shape: [ball, box], d: [4, 8], T: [20, 60], D: [10, 100]}
            public: 0
    hints:
      - name: final point only
        problem: shape
        always: close(result, expected[-1])
        say: You return only the last point. Every iterate is wanted, one to a row.
      - name: the start is missing
        problem: shape
        always: T == 0 or close(result, expected[1:])
        say: Your rows are right, but x0 is missing. It is row 0.
        mistakes: [omits_x0]
      - name: one row short
        problem: shape
        always: T == 0 or close(result, expected[:-1])
        say: Your rows are right, but the last is missing. t runs up to T, inclusive.
        mistakes: [range_ends_early]
      - name: stops early
        problem: shape
        when: close(result, expected[:len(result)])
        say: Your rows are right, but you stop early. Take all T steps, even those that go nowhere.
      - name: counts from zero
        problem: [value, raised]
        always: T == 0 or raised.startswith("ZeroDivisionError") or not np.isfinite(trace.project.points).all()
        when: T > 0
        say: One of your steps divides by zero, or is infinite. What is t on the first pass of your loop?
        mistakes: [counts_from_zero, counts_from_zero_with_math]
      - name: no steps
        problem: [shape, raised, type]
        always: passed or T == 0
        say: Only T = 0 goes wrong. With no steps, the answer is an array with one row.
      - name: first row overwritten
        always: close(result[1:], expected[1:])
        say: Only row 0 is wrong. Is x0 put there, and does a later step change it?
      - name: uphill
        always: symptoms:steps_climb
        say: Your steps go along the gradient, which points uphill.
        mistakes: [ascent]
      - name: equal steps
        always: symptoms:steps_are_equal
        say: All your steps have the same size. The size depends on the step's number t, and not on T.
        mistakes: [total_for_current]
      - name: no square root
        always: symptoms:steps_shrink_too_fast
        say: Your step sizes fall as 1/t, which is faster than the rule asks.
        mistakes: [no_square_root]
      - name: counts from two
        always: symptoms:steps_count_from_two
        say: Each of your steps has the size that the next one should have. The first has t = 1.
        mistakes: [counts_from_two]
      - name: the wrong c
        always: symptoms:steps_in_proportion
        say: >
          Your steps shrink as they should, but your c is not the one that makes the bound least.
          Differentiate the bound in c, and keep track of the 2.
        mistakes: [c_is_d_over_l, c_precedence]
      - name: leaves the set
        when: symptoms:leaves_the_set
        say: Some of your rows are outside the set. Project after every step, and keep what project returns.
        mistakes: [never_projects]
      - name: descends from outside
        when: symptoms:strays_from_the_set
        say: Your rows are in the set, but you take gradients outside it. Each step starts from the projected point.
        mistakes: [projects_only_the_record]
      - name: the first step
        when: family == "roomy" and close(result[0], x0) and not close(result[1], expected[1])
        say: >
          Your first step is already wrong. Here it should not reach the edge of the set, so it is
          just c times the gradient: work out c by hand, and compare.

  descend_until:
    signature: "(grad, x0: Vector, eta: float, tol: float, max_steps: int) -> tuple[Vector, int]"
    prompt: >
      Run gradient descent, $x_{t+1} = x_t - \eta \nabla f(x_t)$, and return $(x_t, t)$ for the
      first $t \ge 0$ at which the gradient's norm is at most `tol`. If there is none up to
      `max_steps`, return the pair for $t$ = `max_steps`.
    promises: >
      `max_steps` is from 0 to 1000, and `tol` is at least $10^{-4}$. The run is stable, and no
      gradient's norm is within 0.1% of `tol`. $f$ may have kinks, and need not be convex. Your
      point must be close, and your $t$ exact.
    erratum: >
      A small gradient does not make the error small. For convex $f$ the error is at most the
      gradient's norm times the distance to a minimiser; for other $f$ there is no such guarantee.
    reference: reference.descent:descend_until
    budget: {grad: max_steps + 1}
    expect: {check: checks:stops_on_time}
    require:
      - 0 <= max_steps <= 1000 and tol >= 1e-4
      - promises:clear_stop
    tests:
      - name: a small gradient
        points: 5
        public: 1
        hidden: 1
        given:
          - strategies:stopping_runs: {kind: bowl, d: 1, share: [0.02, 0.06], max_steps: 100}
            where: eta >= 0.08 and tol < 0.4
          - strategies:stopping_runs: {kind: bowl, d: 2, share: [1.05, 1.2], max_steps: 100}
          - strategies:stopping_runs: {kind: cancelling, d: 2, share: [0.05, 0.3], max_steps: 200}
            where: eta <= 0.06 and grad(x0).any()
          - strategies:stopping_runs: {kind: wavy, d: [1, 3], share: [0.001, 0.01], max_steps: 1000}
            where: eta >= 0.08
          - {strategies:stopping_runs: {kind: quadratic, d: [4, 8], share: [0.001, 0.1]}, public: 0}
      - name: the step limit
        points: 5
        public: 1
        hidden: 1
        given:
          - strategies:stopping_runs: {kind: bowl, d: [1, 2], max_steps: 0}
          - strategies:stopping_runs: {kind: bowl, d: [1, 2], share: [0.001, 0.01], max_steps: [2, 3]}
            where: eta <= 0.08
          - strategies:stopping_runs: {kind: kinked, d: 1, max_steps: [5, 12]}
          - strategies:stopping_runs: {kind: at the minimiser, d: [1, 2], max_steps: [3, 9]}
          - {strategies:stopping_runs: {kind: kinked, d: [1, 2], max_steps: 1000}, hidden: 0}
    hints:
      - name: the point alone
        problem: [type, shape]
        always: close(result, expected[0])
        say: You return only the point. Return it together with t.
      - name: nothing at the limit
        problem: type
        always: passed or result is None and expected[1] == max_steps
        say: You return nothing when the steps run out. That case has an answer too.
        mistakes: [no_final_return]
      - name: no steps allowed
        problem: [value, raised, type, budget]
        always: passed or max_steps == 0
        say: Only max_steps = 0 goes wrong. Your loop may not run at all; what do you return then?
      - name: counts from one
        always: passed or close(result[0], expected[0]) and result[1] == expected[1] + 1
        say: Your point is right, and your t is one too large. t counts the steps taken, so x0 has t = 0.
        mistakes: [counts_from_one]
      - name: counts one short
        problem: [value, raised]
        always: passed or max_steps == 0 or close(result[0], expected[0]) and result[1] == expected[1] - 1
        say: Your point is right, but t can be one too small. What is a loop's variable once the loop has run out?
        mistakes: [returns_the_loop_variable]
      - name: never tests the start
        always: passed or expected[1] == 0
        when: result[1] == 1
        say: You always take one step. The start may already meet the condition.
        mistakes: [steps_before_testing]
      - name: adds up the entries
        always: symptoms:tests_the_sum_of_entries
        when: len(x0) > 1 and expected[1] < result[1] < max_steps and len(trace.grad) > result[1]
        say: You stop once the sizes of the gradient's entries add up to tol. The condition is on its Euclidean norm.
        mistakes: [sum_of_entries]
      - name: one step too many
        always: passed or result[1] - expected[1] in (0, 1) and close(result[0], expected[0] - eta * grad(expected[0]))
        say: You return the point one step past the right one. Decide whether to stop before you move.
        mistakes: [tests_the_old_gradient, one_step_past_the_limit]
      - name: squared norm
        always: symptoms:tests_the_squared_norm
        say: You stop when the square of the norm reaches tol. Compare like with like.
        mistakes: [squared_norm]
      - name: step length
        always: symptoms:tests_the_step_length
        say: You stop when the step is short. The condition is on the gradient, without eta.
        mistakes: [step_length]
      - name: each entry
        always: symptoms:tests_each_entry
        when: len(x0) > 1 and result[1] < expected[1]
        say: You stop once each entry of the gradient is small. The condition is on its Euclidean norm.
        mistakes: [largest_entry]
      - name: uphill
        when: close(trace.grad.points[1], x0 + eta * grad(x0))
        say: Your first step is uphill. The gradient points to where f grows.

  risk:
    signature: "(w: Vector, X: Matrix, y: Vector, loss: str) -> float"
    prompt: >
      Return the total loss of the scores $s = Xw$. For `"zero_one"`, count the rows whose
      prediction differs from $y_i$, where $s_i \ge 0$ predicts $+1$ and $s_i < 0$ predicts $-1$.
      For `"squared"`, add up $(s_i - y_i)^2$. For `"logistic"`, add up $\log(1 + e^{-y_i s_i})$.
    promises: >
      Entries of `X` are at most 10 in size. Labels are $+1$ or $-1$, except that for `"squared"`
      labels and scores are any numbers up to 100 in size. For `"zero_one"`, a score is at least
      $10^{-6}$ in size unless `w` or its row is all zeros. For `"logistic"`, scores reach $10^4$
      in size. Your answer must be close.
    reference: reference.risks:risk
    require:
      - promises:data_in_range
    tests:
      - name: zero-one loss
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:data_sets: {loss: zero_one, n: 3, d: [1, 2]}
            where: 0 < reference(w, X, y, loss) < 3
          - strategies:data_sets: {loss: zero_one, n: [4, 5], d: 2, zeros: rows}
          - strategies:data_sets: {loss: zero_one, n: [3, 4], d: 2, zeros: w}
          - strategies:data_sets: {loss: zero_one, n: [9, 15], d: [3, 5], score: [0.001, 0.01]}
          - {strategies:data_sets: {loss: zero_one, n: [100, 200]}, public: 0}
      - name: squared loss
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:data_sets: {loss: squared, n: 2, d: 1}
          - strategies:data_sets: {loss: squared, n: 1, d: [2, 3]}
          - strategies:data_sets: {loss: squared, n: 3, d: 3}
          - {strategies:data_sets: {loss: squared, n: [50, 200], score: [30, 80]}, public: 0}
      - name: logistic loss
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:data_sets: {loss: logistic, n: 2, d: 1}
          - strategies:data_sets: {loss: logistic, n: 3, d: [2, 3]}
          - {strategies:data_sets: {loss: logistic, n: [50, 200], score: [3, 8]}, public: 0}
      - name: large scores
        points: 3
        public: 1
        hidden: 1
        given: &large_scores
          - strategies:data_sets: {loss: logistic, n: [2, 3], d: 1, score: [3000, 9000]}
            where: (y * (X @ w)).min() < -1000 and (y * (X @ w)).max() > 1000
          - strategies:data_sets: {loss: logistic, n: [10, 20], d: [2, 4], score: [30, 100]}
          - strategies:data_sets: {loss: logistic, n: [100, 200], d: [5, 10], score: [5000, 9000]}
            public: 0
    hints:
      - name: the mean
        always: passed or close(result * len(X), expected)
        say: This is the mean loss of a row. A risk here is the total.
        mistakes: [mean]
      - name: counts the right ones
        when: loss == "zero_one"
        always: loss != "zero_one" or result == len(X) - expected
        say: You count the rows that are predicted rightly. The loss counts the others.
        mistakes: [counts_correct]
      - name: a score of zero
        when: loss == "zero_one" and not (X @ w).all()
        always: loss != "zero_one" or passed or not (X @ w).all()
        say: >
          Only scores of exactly 0 are miscounted. They predict +1, so they are right for one label
          and wrong for the other. What does your code make of them?
        mistakes: [sign_of_zero, zero_is_always_right]
      - name: halved
        when: loss == "squared"
        always: loss != "squared" or close(2 * result, expected)
        say: Yours is half the risk. This loss has no factor of 1/2.
        mistakes: [halved_squares]
      - name: not squared
        when: loss == "squared"
        always: loss != "squared" or close(result**2, expected)
        say: Yours is the square root of the risk, which is the norm of the errors.
      - name: another logarithm
        when: loss == "logistic"
        always: loss != "logistic" or any(close(result * math.log(b), expected) for b in (2, 10))
        say: Your logarithm has another base. The natural one is meant.
      - name: overflow
        problem: [value, raised]
        when: loss == "logistic" and abs(X @ w).max() > 20 and (raised.startswith("OverflowError") or not np.isfinite(result))
        say: >
          The loss is an ordinary number, but a step towards it is too large or too small for
          float64. What is log(1 + e^z) nearly equal to for large z? Use that to avoid forming e^z.
        mistakes: [overflows, overflows_with_math]
      - name: clipped
        when: loss == "logistic" and abs(X @ w).max() > 20 and result < expected
        always: loss != "logistic" or passed or abs(X @ w).max() > 20
        say: >
          Small scores are right, and large ones cost too little. Clipping, or adding a small
          number, changes the loss: it keeps growing as a prediction gets worse.
        mistakes: [clips_scores]
      - name: the sign in the exponent
        when: loss == "logistic"
        always: loss != "logistic" or abs(X @ w).max() > 20 or close(result - expected, y @ X @ w)
        say: Your loss is large where the score agrees with the label. It should be small there.
        mistakes: [sign_in_exponent]

  risk_gradient:
    signature: "(w: Vector, X: Matrix, y: Vector, loss: str) -> Vector"
    prompt: Return the gradient of `risk` with respect to `w`, for the `"squared"` or the `"logistic"` loss.
    promises: The data are as for `risk`, so logistic scores reach $10^4$ in size. Your answer must be close.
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
          - strategies:data_sets: {loss: squared, n: 1, d: [2, 3]}
          - strategies:data_sets: {loss: squared, n: 3, d: 3}
          - {strategies:data_sets: {loss: squared, n: [50, 200], score: [30, 80]}, public: 0}
      - name: logistic loss
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:data_sets: {loss: logistic, n: 2, d: 1}
          - strategies:data_sets: {loss: logistic, n: 3, d: 3}
          - strategies:data_sets: {loss: logistic, n: 3, d: 2, zeros: w}
          - {strategies:data_sets: {loss: logistic, n: [50, 200], score: [3, 8]}, public: 0}
      - name: large scores
        points: 2
        public: 1
        hidden: 1
        given: *large_scores
    hints:
      - name: the mean
        always: passed or close(result * len(X), expected)
        when: len(X) > 2 or loss == "logistic"
        say: This is the gradient of the mean loss. The risk is a sum over the rows.
        mistakes: [mean]
      - name: the missing 2
        when: loss == "squared"
        always: loss != "squared" or close(2 * result, expected)
        say: Yours is half the gradient. Differentiate one squared term by hand.
        mistakes: [missing_two]
      - name: opposite
        always: passed or close(result, -expected)
        say: Your vector points the opposite way. The gradient points to where the risk grows; follow each minus sign.
        mistakes: [wrong_sign]
      - name: overflow
        problem: [value, raised]
        when: loss == "logistic" and abs(X @ w).max() > 700 and (raised.startswith("OverflowError") or np.isnan(result).any())
        say: >
          An exponential overflows here, and infinity over infinity is nan. The fraction itself lies
          between 0 and 1: write it in a form that survives a score of either sign.
        mistakes: [infinity_over_infinity]
      - name: labels of 0 and 1
        when: loss == "logistic"
        always: loss != "logistic" or close(result - expected, X[y < 0].sum(axis=0), atol=1e-6)
        say: Rows labelled +1 are right, and the others are not. Your formula is for labels 0 and 1, and these are -1 and +1.
        mistakes: [labels_zero_and_one]
      - name: the sign in the exponent
        when: loss == "logistic"
        always: loss != "logistic" or close(result + expected, -y @ X, atol=1e-6)
        say: You give most weight to the rows that are predicted well. Those should hardly count; check the exponent's sign.
        mistakes: [sign_in_exponent]
      - name: rows and columns
        problem: [value, raised, shape]
        always: passed or len(X) == len(w) or "matmul" in raised or "not aligned" in raised
        say: Write down the shapes. There is one loss for each row of X, and one partial derivative for each column.
        mistakes: [no_transpose]
      - name: a gradient for each row
        problem: shape
        always: passed or np.shape(result) == X.shape
        say: You return one gradient for each row. The risk adds the rows up, and so does its gradient.

  sgd:
    signature: "(grad, w0: Vector, X: Matrix, y: Vector, batches: list, eta: float) -> Trajectory"
    prompt: >
      Take one step for each of the $K$ batches, in order. A batch `b` is an array of row numbers,
      and `grad(w, X[b], y[b])` returns the gradient *summed* over those rows. Step against the
      batch's *mean* gradient, times $\eta$. Return the array of shape `(K + 1, d)` that holds `w0`
      and then the weights after each batch.
    promises: >
      $0 \le K \le 200$. Batches are not empty, differ in size, and may list a row more than once,
      in which case it counts each time. The run is stable, and your answer must be close.
    reference: reference.descent:sgd
    plot: path
    require:
      - len(batches) <= 200 and all(map(len, batches)) and len(X) <= 200 and len(w0) <= 10
      - promises:steady_batches
    tests:
      - name: a few batches
        points: 5
        public: 1
        hidden: 1
        given:
          - strategies:batched_runs: {loss: absolute, n: 3, d: 1, K: 2, size: [1, 2]}
          - strategies:batched_runs: {loss: log cosh, n: 4, d: 2, K: 3, size: [1, 3]}
          - strategies:batched_runs: {loss: hinge, n: 5, d: [2, 3], K: 4, size: [2, 3]}
      - name: many batches, repeats and none
        points: 5
        public: 1
        hidden: 1
        given:
          - strategies:batched_runs: {loss: absolute, n: 3, d: [1, 2], K: 0}
          - strategies:batched_runs: {loss: log cosh, n: 5, d: 2, K: 2, size: [1, 2], repeats: true}
          - strategies:batched_runs: {loss: log cosh, n: [20, 40], d: [3, 5], K: [20, 40], size: [1, 8]}
          - {strategies:batched_runs: {loss: log cosh, n: 200, d: 10, K: 200, size: [4, 12]}, public: 0}
    hints:
      - name: final weights only
        problem: shape
        always: close(result, expected[-1])
        say: You return only the last weights. Keep those after every batch, one to a row.
      - name: the start is missing
        problem: shape
        always: not batches or close(result, expected[1:])
        say: Your rows are right, but w0 is missing. K batches give K + 1 rows.
        mistakes: [omits_w0]
      - name: no batches
        problem: [shape, raised, type]
        always: passed or not batches
        say: Only an empty list of batches goes wrong. Its answer is an array with one row.
      - name: changes an argument
        problem: modified
        say: >
          Leave the arguments as they came. The batches need no shuffling, and -= changes w0 itself
          unless you copy it first.
        mistakes: [shuffles]
      - name: rows share one array
        when: len(batches) > 1
        always: close(result[1:], np.tile(expected[-1], (len(batches), 1)))
        say: Each row that you added holds the final weights. They are one array, which you keep changing in place.
        mistakes: [aliased_rows]
      - name: the whole data set
        when: trace.grad.calls > 0
        always: symptoms:asks_about_all_rows
        say: You give grad the whole data set at every step. It should see only the batch's rows and their labels.
        mistakes: [full_gradient]
      - name: moves inside a batch
        problem: [value, shape]
        when: len({tuple(w) for w, _, _ in trace.grad.points}) > len(batches)
        always: symptoms:asks_about_single_rows
        say: You move after each row. A batch makes one step, and all its rows are judged at the same weights.
        mistakes: [steps_for_each_row]
      - name: does not divide
        always: not batches or close(result[1] - w0, (expected[1] - w0) * len(batches[0]), atol=1e-12)
        say: Your steps follow the batch's summed gradient. They should follow its mean.
        mistakes: [no_division]
      - name: divides by all rows
        always: not batches or close((result[1] - w0) * len(X), (expected[1] - w0) * len(batches[0]), atol=1e-12)
        say: You divide by the number of rows in X, but grad summed over only the batch.
        mistakes: [divides_by_n]
      - name: uphill
        always: not batches or close(result[1] - w0, w0 - expected[1], atol=1e-12)
        say: Your steps go with the gradient. Descent goes against it.
      - name: drops repeated rows
        when: symptoms:drops_repeats
        say: This batch lists a row twice, and you pass it once. A set or a mask loses repeats.
        mistakes: [mask]
      - name: other rows
        when: symptoms:asks_about_other_rows
        say: Your first step uses rows that the first batch does not list. Take the batches as given, in order.
      - name: only the first step
        always: close(result[:2], expected[:2])
        say: Your first step is right, and a later one is not. Each batch has its own size, and starts from the newest weights.
        mistakes: [first_batch_size]
