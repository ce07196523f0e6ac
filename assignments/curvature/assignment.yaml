grader: 1
title: Lipschitz, smooth and strongly convex functions
seed: 1
introduction: |
  Vectors are float64 NumPy arrays of shape `(d,)`, also when $d = 1$, and norms are Euclidean
  unless stated. `f(x)` takes one vector and returns a float, `grad(x)` returns a new vector, and
  `hess(x)` a new `(d, d)` array. No function may modify its arguments.

  Arguments are passed by position. You may return a NumPy bool, 0 or 1 for a bool, a NumPy
  scalar for a number, and a list for a tuple or an array; `f`, `grad` and `hess` take lists too.
  NumPy's warnings are not failures.

  *Close* means within $10^{-7} \max(1, m)$ of the expected number, whose size is $m$. A budget
  counts different points: asking again at the same point is free.

functions:
  steepest_slope:
    signature: "(f, xs: Matrix, p: float) -> float"
    prompt: >
      Return the largest $|f(x) - f(y)| / \|x - y\|_p$ over all pairs of different points $x$ and
      $y$ among the rows of `xs`. No Lipschitz constant of `f` in that norm can be smaller.
    promises: >
      `p` is 1, 2 or `np.inf`. `xs` has 2 to 40 rows, which are not all equal. Two rows are
      identical or at least 0.01 apart, and on them `f` is at most 1000 in size. Your answer must
      be close.
    erratum: >
      A Lipschitz constant belongs to a norm. That of $x_1 + x_2$ is 1, $\sqrt{2}$ or 2, as $p$ is
      1, 2 or $\infty$.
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
          - {strategies:sampled_slopes: {p: 2, kind: falling, n: [30, 40]}, public: 0}
      - name: other norms
        points: 4
        public: 1
        hidden: 2
        given:
          - {strategies:sampled_slopes: {p: 1, n: [2, 4]}, where: if_euclidean > 1.05 * answer}
          - {strategies:sampled_slopes: {p: .inf, n: [2, 4]}, where: if_euclidean < 0.95 * answer}
      - name: rows that agree
        points: 2
        public: 1
        hidden: 1
        given:
          - strategies:sampled_slopes: {p: 2, kind: repeated, d: [1, 2], n: [2, 3]}
          - strategies:sampled_slopes: {p: 2, kind: aligned, d: [2, 3], n: [2, 3]}
    hints:
      - name: zero over zero
        problem: [value, raised]
        when: "'ZeroDivisionError' in raised or math.isnan(result)"
        say: Two equal points give 0/0. A row equals itself, and two rows may hold the same point.
        mistakes: [zero_over_zero, only_skips_itself]
      - name: ignores p
        always: close(result, if_euclidean)
        say: Your answer is the one for p = 2, whatever p is. Where does p enter the distance?
        mistakes: [ignores_p]
      - name: neighbouring rows
        always: close(result, if_neighbours)
        say: You compare each row only with the next. The steepest pair can lie anywhere in xs.
        mistakes: [neighbours_only]
      - name: signed slopes
        always: any(close(result, slope) or result == 0 > slope for slope in if_signed)
        say: You keep the sign of the change in f. A steep fall counts as much as a steep rise.
        mistakes: [no_absolute_value]
      - name: the infinity norm
        problem: [value, raised]
        always: passed or p == np.inf
        say: >
          Only p = inf goes wrong. That norm is the limit of the others as p grows, and putting inf
          into their formula does not give it.
        mistakes: [power_formula]
      - name: rows that share an entry
        problem: [value, raised]
        when: family == "aligned"
        always: passed or any((x == y).any() for i, x in enumerate(xs) for y in xs[:i])
        say: These rows agree in one coordinate. Points are different as soon as any one entry differs.
        mistakes: [all_entries_differ]
      - name: nearly right
        always: close(result, expected, rtol=1e-3)
        say: You are off only in the later digits. Do you round, or add something to the distance?
      - name: not the steepest slope
        say: Work out your ratio by hand for the two rows above. Is that pair tried, and is the largest kept?

  is_lipschitz:
    signature: "(f, L: float, lo: Vector, hi: Vector) -> bool"
    prompt: >
      Return whether $|f(x) - f(y)| \le L \|x - y\|$ for all $x$ and $y$ in the box from `lo` to
      `hi`, by trying random pairs. `f` may have kinks, and need not be convex.
    promises: &box_promises >
      $1 \le d \le 4$, and the constant lies between 0.1 and 100. The box lies within
      $[-10, 10]^d$, and its sides are at least 0.1. On it, `f` (for `is_smooth`, `grad`) is
      continuous and at most 1000 in size; let $M$ be that size, or 1 if that is more. More than
      $10^{-6}$ outside the box it may be anything. If the answer is True, the inequality holds
      with 1% to spare in the constant. If it is False, then even with the constant eased by 1%, at
      least 5% of uniform random pairs break it by more than $10^{-3} M$. So 500 pairs are enough;
      fewer, or a grid, carry no guarantee. Any tolerance from $10^{-10}$ to $10^{-4}$ is right,
      and you may add a relative one of up to $10^{-4}$.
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
          - {strategies:lipschitz_questions: {holds: true, kind: kink, centred: true}, hidden: 0}
          - {strategies:lipschitz_questions: {holds: true, kind: wave}, public: 0}
          - strategies:lipschitz_questions: {holds: false, kind: line, centred: true}
          - strategies:lipschitz_questions: {holds: false, kind: wave}
          - {strategies:lipschitz_questions: {holds: false, kind: shallow}, hidden: 0}
          - {strategies:lipschitz_questions: {holds: false, kind: near miss}, hidden: 0}
      - name: every direction
        points: 4
        public: 1
        hidden: 1
        given:
          - {strategies:lipschitz_questions: {holds: true, kind: tilted}, hidden: 0}
          - strategies:lipschitz_questions: {holds: false, kind: tilted}
          - {strategies:lipschitz_questions: {holds: false, kind: [cone, bowl]}, public: 0}
      - name: the whole box
        points: 4
        public: 1
        hidden: 1
        given:
          - {strategies:lipschitz_questions: {holds: true, kind: small parabola, centred: true}, hidden: 0}
          - {strategies:lipschitz_questions: {holds: true, kind: bowl}, hidden: 0}
          - {strategies:lipschitz_questions: {holds: true, kind: small parabola}, public: 0}
          - strategies:lipschitz_questions: {holds: false, kind: large parabola, centred: true}
          - {strategies:lipschitz_questions: {holds: false, kind: faint}, public: 5, hidden: 5}
    hints:
      - &asks_nothing
        name: asks nothing
        always: symptoms:asks_nothing
        say: You answer without calling the function. Its values are all that you have to go on.
      - &another_region
        name: another region
        when: symptoms:misses_the_box
        say: >
          Your points do not match the box, and the answer depends on the region. Each coordinate
          should range from its own lo to its own hi, and no further.
        mistakes: [ignores_the_box]
      - &same_pair
        name: the same pair again
        when: symptoms:repeats_a_pair
        say: You made many calls, but at the same few points. Where do you draw, or seed?
      - &one_pair
        name: one pair only
        when: symptoms:stops_after_one_pair
        say: You said True after a single pair. One bad pair settles the question; does one good pair?
      - &one_line
        name: one line only
        when: symptoms:stays_on_one_line
        say: All your points lie on one line. The inequality can hold along it and fail across it.
      - &too_few_pairs
        name: too few pairs
        problem: [value, state]
        when: symptoms:too_few_pairs
        say: You tried too few pairs. As few as 1 in 20 may be bad; the handout says how many suffice.
        mistakes: [ten_pairs]
      - name: never rightly True
        when: not result
        always: not (result and expected)
        say: >
          You reject every function that is Lipschitz. Check which way you compare, then try two
          points 0.01 apart by hand: do your two sides shrink at the same rate?
        mistakes: [squared_distance]
      - &loose_tolerance
        name: tolerance too loose
        when: family in ("shallow", "near miss")
        always: passed or (result and family in ("shallow", "near miss", "faint"))
        say: Only small violations slip through. You forgive far more than rounding can cause.
        mistakes: [loose_tolerance, slack_in_the_constant]
      - name: slopes along the axes
        when: result and family == "tilted"
        always: passed or (result and len(lo) > 1)
        say: >
          This f is gentle along each axis, and steepest in between. Can your pairs point any way,
          and is your distance the Euclidean one?
        mistakes: [along_the_axes, one_norm]
      - name: distance too short
        when: not result
        always: passed or (not result and len(lo) > 1)
        say: >
          You reject Lipschitz functions, but only of several variables. Does every coordinate
          count in your distance, as the Euclidean norm requires?
        mistakes: [largest_coordinate]
      - &unnoticed
        name: a bad pair goes unnoticed
        when: result
        say: >
          Put the two points above into your test by hand. If it rejects them, could your code
          draw such a pair, and can a later pair undo the verdict?

  is_smooth:
    signature: "(grad, L: float, lo: Vector, hi: Vector) -> bool"
    prompt: >
      Return whether $\|\nabla f(x) - \nabla f(y)\| \le L \|x - y\|$ for all $x$ and $y$ in the box
      from `lo` to `hi`, by trying random pairs. $f$ need not be convex.
    promises: *box_promises
    erratum: >
      The lecture's other two forms of smoothness agree with this one only for convex $f$. They
      limit upward curvature alone: $-x^2$ meets them with $L = 1$, and is not 1-smooth.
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
          - {strategies:smoothness_questions: {holds: true, kind: parabola, centred: true}, hidden: 0}
          - {strategies:smoothness_questions: {holds: true, kind: [logistic, ridge]}, public: 0}
          - {strategies:smoothness_questions: {holds: true, kind: skew ridge}, hidden: 0}
          - strategies:smoothness_questions: {holds: false, kind: parabola}
          - strategies:smoothness_questions: {holds: false, kind: trough}
          - strategies:smoothness_questions: {holds: false, kind: ridge}
      - name: non-convex functions
        points: 4
        public: 1
        hidden: 1
        given:
          - {strategies:smoothness_questions: {holds: true, kind: saddle}, hidden: 0}
          - {strategies:smoothness_questions: {holds: true, kind: wave}, public: 0}
          - {strategies:smoothness_questions: {holds: false, kind: concave, centred: true}, hidden: 0}
          - {strategies:smoothness_questions: {holds: false, kind: saddle}, public: 0}
          - strategies:smoothness_questions: {holds: false, kind: wave}
      - name: the whole box
        points: 4
        public: 1
        hidden: 1
        given:
          - {strategies:smoothness_questions: {holds: true, kind: quartic}, hidden: 0}
          - {strategies:smoothness_questions: {holds: false, kind: quartic}, public: 0}
          - {strategies:smoothness_questions: {holds: false, kind: shallow}, hidden: 0}
          - {strategies:smoothness_questions: {holds: false, kind: near miss}, hidden: 0}
          - {strategies:smoothness_questions: {holds: false, kind: faint}, public: 5, hidden: 5}
    hints:
      - *asks_nothing
      - *another_region
      - *same_pair
      - *one_pair
      - *one_line
      - *too_few_pairs
      - name: bounds the gradient itself
        when: family in ("parabola", "wave")
        always: result == (norm(trace.grad.values, axis=1).max() <= L + 1e-4)
        say: >
          Your answer follows the gradient's length, which says whether f is Lipschitz. Smoothness
          is about how fast the gradient changes.
        mistakes: [bounds_the_gradient]
      - name: upward curvature only
        when: result and family in ("concave", "saddle")
        always: passed or (result and family in ("concave", "saddle", "wave"))
        say: This f curves downwards too sharply, and you let it pass. Curvature of either sign counts.
        mistakes: [from_above_only]
      - name: assumes convexity
        when: not result
        always: passed or (not result and family in ("concave", "saddle", "wave"))
        say: You reject smooth functions that are not convex. Does your inequality hold only for convex ones?
        mistakes: [cocoercivity]
      - name: lengths of gradients
        when: result and family == "trough"
        always: passed or (result and len(lo) > 1)
        say: >
          Here the gradient turns, while its length hardly changes. Do you measure the difference
          of two vectors, or of two lengths?
        mistakes: [difference_of_norms]
      - name: another norm
        when: not result and family == "skew ridge"
        always: passed or len(lo) > 1
        say: >
          One variable comes out right. Here a move in one coordinate changes both entries of the
          gradient. Do you compare two whole vectors, each by its Euclidean norm?
        mistakes: [one_norms, no_norms]
      - name: one coordinate at a time
        when: result and family == "ridge"
        always: passed or (result and family == "ridge")
        say: >
          This gradient changes fastest along a diagonal, and in both entries at once. Can your
          pairs point any way, and are both of your norms Euclidean?
        mistakes: [entry_by_entry]
      - *loose_tolerance
      - *unnoticed
      - name: a good pair is rejected
        when: not result
        say: >
          No pair in this box breaks the inequality. Print the one that you reject, and work out
          both sides by hand. Is one of them squared, and the other not?

  is_strongly_convex:
    signature: "(f, grad, alpha: float, lo: Vector, hi: Vector) -> bool"
    prompt: >
      Return whether $f(y) \ge f(x) + \nabla f(x) \cdot (y - x) + \frac{\alpha}{2} \|y - x\|^2$ for
      all $x$ and $y$ in the box from `lo` to `hi`, by trying random pairs. The promises hold just
      as well if you test $(\nabla f(x) - \nabla f(y)) \cdot (x - y) \ge \alpha \|x - y\|^2$, or
      Jensen's inequality for $f(x) - \frac{\alpha}{2} \|x\|^2$.
    promises: *box_promises
    erratum: >
      The lecture's lower bound on $\|\nabla f(x) - \nabla f(y)\|$ implies this only for convex
      $f$: $-x^2$ meets it with $\alpha = 2$. The last term has $\alpha/2$, although the lecture
      goes on to write $\alpha$.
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
          - {strategies:strong_convexity_questions: {holds: true, kind: half square, centred: true}, hidden: 0}
          - {strategies:strong_convexity_questions: {holds: true, kind: bowl}, public: 0}
          - strategies:strong_convexity_questions: {holds: false, kind: half square, centred: true}
          - strategies:strong_convexity_questions: {holds: false, kind: valley}
          - {strategies:strong_convexity_questions: {holds: false, kind: flat bottom}, public: 0}
      - name: bowls and saddles
        points: 5
        public: 1
        hidden: 1
        given:
          - {strategies:strong_convexity_questions: {holds: true, kind: valley}, hidden: 0}
          - strategies:strong_convexity_questions: {holds: false, kind: concave, centred: true}
          - strategies:strong_convexity_questions: {holds: false, kind: saddle}
          - strategies:strong_convexity_questions: {holds: false, kind: bowl}
      - name: the whole box
        points: 4
        public: 1
        hidden: 1
        given:
          - strategies:strong_convexity_questions: {holds: true, kind: cosines}
          - {strategies:strong_convexity_questions: {holds: false, kind: shallow}, hidden: 0}
          - {strategies:strong_convexity_questions: {holds: false, kind: near miss}, hidden: 0}
          - {strategies:strong_convexity_questions: {holds: false, kind: faint}, public: 5, hidden: 5}
    hints:
      - *asks_nothing
      - *another_region
      - *same_pair
      - *one_pair
      - *one_line
      - *too_few_pairs
      - name: asks too much
        when: not result and family == "half square"
        always: passed or not result
        say: >
          This f lies exactly half a squared distance above each of its tangents, and you reject
          it. Check the factor and the power in your last term, and the direction of y - x.
        mistakes: [alpha_not_halved, unsquared_distance]
      - name: the size of the change only
        when: result and family in ("concave", "saddle")
        always: passed or (result and family in ("concave", "saddle"))
        say: >
          This f is not even convex. Its gradient changes fast enough, but the wrong way, and a
          norm cannot tell the two apart.
        mistakes: [gradient_distance]
      - name: ignores alpha
        always: result == (sharp >= 0)
        say: Your answer says whether f is convex, whatever alpha is. By how much must f clear its tangent?
        mistakes: [ignores_alpha]
      - *loose_tolerance
      - name: asks too little
        when: result and family == "half square"
        always: passed or result
        say: >
          This f curves by exactly 1, which is less than alpha, and you accept it. Each form of the
          inequality has its own factor in front of alpha; check yours on this f.
        mistakes: [gradient_form_halved]
      - name: too little in several variables
        when: result and family == "bowl"
        always: passed or (result and len(lo) > 1)
        say: >
          One variable comes out right, and with several you ask too little. Does every coordinate
          move, and count in full in your squared distance?
        mistakes: [mean_square]
      - name: along the axes
        when: result and family == "valley"
        always: passed or (result and len(lo) > 1)
        say: This f curves enough along each axis, and too little diagonally. Can your pairs point any way?
        mistakes: [along_the_axes]
      - *unnoticed
      - name: a good pair is rejected
        when: not result
        say: No pair in this box breaks the inequality. Print the one that you reject, and work it out by hand.

  quadratic_bounds:
    signature: "(f, grad, x: Vector, y: Vector, alpha: float, L: float) -> tuple[float, float]"
    prompt: >
      `f` is $\alpha$-strongly convex and $L$-smooth. Return `(lower, upper)`: the two quadratic
      bounds on $f(y)$ that this gives, from the value and the gradient of `f` at $x$.
    promises: $0 \le \alpha \le L$ and $d \le 8$. Both numbers must be close.
    reference: reference.curvature:quadratic_bounds
    require:
      - 0 <= alpha <= L and len(x) <= 8
      - (reference(f, grad, x, y, alpha, L) - np.array(f(y))).prod() <= 1e-9
    tests:
      - name: the two parabolas
        points: 5
        public: 1
        hidden: 1
        given:
          - {strategies:sandwiches: {d: 1}, where: norm(y - x) > 2}
          - strategies:sandwiches: {d: [2, 3]}
          - {strategies:sandwiches: {d: [5, 8]}, public: 0}
      - name: edge cases
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:sandwiches: {kind: alpha is zero}
          - strategies:sandwiches: {kind: equal constants}
          - {strategies:sandwiches: {kind: same point}, hidden: 0}
    hints:
      - name: the wrong order
        always: close(result[::-1], expected)
        say: Both numbers are right, in the wrong order. Which constant bounds f from below?
        mistakes: [upper_first]
      - name: expanded at y
        when: not (trace.grad.points == x).all(axis=1).any() and (trace.grad.points == y).all()
        always: trace.grad.calls
        say: You take the gradient at y. The bounds are built at x, and only evaluated at y.
        mistakes: [expanded_at_y]
      - name: terms twice too large
        always: close(np.diff(result), 2 * np.diff(expected), atol=1e-6)
        say: >
          Your bounds are twice as far apart as they should be. What is the second derivative of
          your quadratic term, and what should it be?
        mistakes: [missing_half]
      - name: distance not squared
        always: close(np.diff(result) * norm(y - x), np.diff(expected), atol=1e-6)
        say: Your bounds part in proportion to the distance. They should be parabolas.
        mistakes: [unsquared_norm]
      - name: the tangent
        always: close(np.diff(result), np.diff(expected), atol=1e-6)
        say: >
          Both bounds are off by the same amount, so look at the part that they share. It should
          be the tangent at x, followed from x to y.
        mistakes: [reversed_direction]
      - name: not the bounds
        say: Each bound is the tangent at x plus a quadratic term. Work out both parts by hand for this case.

  hessian_constants:
    signature: "(hess, xs: Matrix) -> tuple[float, float]"
    prompt: >
      Return `(alpha, L)` for the Hessians at the rows of `xs`: the smallest of all their
      eigenvalues, and the largest absolute value of any.
    promises: >
      `xs` has 1 to 50 rows, and $d \le 8$. Each Hessian is symmetric, with entries of size at most
      1000. `alpha` may be negative. Both numbers must be close.
    erratum: Unless $f$ is convex, smoothness bounds the eigenvalues in size, and not only from above.
    reference: reference.curvature:hessian_constants
    require:
      - 1 <= len(xs) <= 50
      - promises:plain_hessians
    tests:
      - name: convex functions
        points: 5
        public: 1
        hidden: 1
        given:
          - strategies:hessian_samples: {kind: convex, d: 2, n: 1}
          - {strategies:hessian_samples: {kind: convex, d: 1, n: [2, 4]}, public: 0}
          - strategies:hessian_samples: {kind: convex, d: [2, 3], n: [3, 4]}
            where: reference(hess, xs[1:-1]) == reference(hess, xs)
          - {strategies:hessian_samples: {kind: convex, d: [5, 8], n: [20, 50]}, public: 0}
      - name: negative curvature
        points: 5
        public: 1
        hidden: 2
        given:
          - strategies:hessian_samples: {kind: concave, d: 2, n: [1, 3]}
          - strategies:hessian_samples: {kind: indefinite, d: [2, 3], n: [2, 4]}
            where: 0.1 < -reference(hess, xs)[0] < 0.9 * reference(hess, xs)[1]
          - {strategies:hessian_samples: {kind: indefinite, d: [4, 8], n: [5, 20]}, public: 0, hidden: 1}
    hints:
      - name: the wrong order
        always: close(result[::-1], expected)
        say: Both numbers are right, in the wrong order.
      - name: skips rows
        when: len(trace.hess) < len(xs)
        say: You never ask hess about some of the rows. Either extreme can lie at any of them.
        mistakes: [first_row_only]
      - name: diagonal entries
        when: not close(result[0], expected[0])
        always: symptoms:follows_the_diagonals
        say: Your alpha is the smallest diagonal entry. Those are the curvatures along the axes only.
        mistakes: [diagonal_entries]
      - name: L keeps the sign
        always: passed or (close(result[0], expected[0]) and result[1] < expected[1] == -expected[0])
        say: Your L is too small just when the sharpest curvature is downwards. Its size counts too.
        mistakes: [largest_signed]
      - name: alpha loses the sign
        always: passed or (close(result[1], expected[1]) and expected[0] < 0 <= result[0])
        say: Your alpha is never negative. It keeps its sign, and a negative one shows that f is not convex.
        mistakes: [smallest_in_size]
      - name: alpha starts at zero
        always: close(result[0], min(0, expected[0]))
        when: expected[0] > 0
        say: Your alpha never rises above 0. What does your running minimum start from?
        mistakes: [minimum_from_zero]
      - name: combining the rows
        when: len(xs) > 1
        always: passed or len(xs) > 1
        say: >
          A single row comes out right, and several do not. Each extreme is taken over all the
          rows, and the two may come from different ones.
        mistakes: [last_row_wins]
      - name: not the extremes
        say: Print the eigenvalues at the rows named above. Do you rely on their coming in some order?

  quadratic_constants:
    signature: "(H: Matrix, R: float) -> tuple[float, float, float]"
    prompt: >
      For $f(x) = x^T H x$, return `(alpha, L, G)`: the largest strong convexity constant, the
      smallest smoothness constant, and the smallest Lipschitz constant on the ball $\|x\| \le R$.
    promises: >
      $H$ is symmetric and positive semidefinite, with at most 8 rows and entries of size at most
      1000. If it is singular, `alpha` is 0. $R > 0$. All three numbers must be close.
    erratum: The strong convexity constant in the lecture's exercise is valid, but is not the largest.
    reference: reference.curvature:quadratic_constants
    require:
      - R > 0 and exactly_psd(H)
      - promises:plain_matrix
    tests:
      - name: diagonal matrices
        points: 3
        public: 1
        hidden: 1
        given:
          - strategies:quadratic_forms: {kind: diagonal, d: 1}
          - {strategies:quadratic_forms: {kind: diagonal, d: 3}, where: np.diag(H).argmin() > 0}
      - name: any positive definite matrix
        points: 4
        public: 2
        hidden: 2
        given:
          - strategies:quadratic_forms: {d: [2, 3], size: [100, 400]}
          - {strategies:quadratic_forms: {d: [4, 8], size: [0.1, 1000]}, public: 0}
          - {strategies:quadratic_forms: {d: [7, 8], size: [0.04, 0.06]}, public: 1, hidden: 1}
      - name: singular matrices
        points: 3
        public: 1
        hidden: 2
        given:
          - strategies:quadratic_forms: {kind: singular, d: [2, 3], size: [100, 400]}
          - {strategies:quadratic_forms: {kind: singular, d: [4, 8], size: [1, 1000]}, public: 0}
          - {strategies:quadratic_forms: {kind: zero, d: 2}, hidden: 0}
    hints:
      - name: half the constants
        always: close(2 * result[1], expected[1]) or close(2 * result[0], expected[0], atol=1e-7)
        when: family != "singular"
        say: A constant of yours is half the right one. Differentiate h x^2 twice; is the Hessian of f H itself?
        mistakes: [missing_two]
      - name: the Lipschitz constant
        always: close(result[:2], expected[:2], atol=1e-7)
        say: alpha and L are right. G is the greatest length of the gradient on the ball; where is it reached?
        mistakes: [largest_value]
      - name: a zero eigenvalue
        problem: [value, raised]
        always: passed or family in ("singular", "zero")
        say: Only singular matrices go wrong. f is then flat in some direction, and that direction counts.
        mistakes: [skips_zero_eigenvalues]
      - name: small for singular
        when: result[0] == 0 < expected[0]
        always: passed or (result[0] == 0 and np.linalg.det(H) < 1e-4)
        say: You take this H for singular. Many small eigenvalues make a tiny determinant, though none is 0.
        mistakes: [tests_the_determinant]
      - name: L too large
        always: close(result[0], expected[0], atol=1e-7) and result[1] >= expected[1] * (1 - 1e-7)
        when: result[1] > expected[1] * (1 + 1e-7)
        say: >
          Your L is valid, but not the smallest. Only the most curved direction matters; given a
          matrix, the default norm of NumPy adds up all of them.
        mistakes: [frobenius_norm]
      - name: entries for curvatures
        always: passed or family in ("definite", "singular")
        when: any(close(result[0], k * np.diag(H).min()) for k in (1, 2))
        say: Your alpha comes from a diagonal entry. Those give the curvature along the axes only.
        mistakes: [diagonal_entries]
      - name: not the constants
        say: >
          Write down the gradient and the Hessian of f. Which directions curve least and most, and
          do you rely on eigenvalues coming in some order?

  contraction:
    signature: "(alpha: float, L: float, eta: float) -> float"
    prompt: >
      Return the smallest $q$ such that one gradient step of size $\eta$ gives
      $\|x_1 - x^*\| \le q \|x_0 - x^*\|$, from every start and for every $\alpha$-strongly convex,
      $L$-smooth function. The worst such function is a quadratic.
    promises: $0 < \alpha \le L$ and $\eta > 0$. The answer may exceed 1, and must be close.
    erratum: The lecture's exponential rate needs a step that is short enough. A long one diverges.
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
        points: 5
        public: 1
        hidden: 2
        given:
          - {strategies:step_choices: {reach: [1.75, 1.9], ratio: [2, 3]}, where: eta * L < 2}
          - strategies:step_choices: {reach: [2.2, 6]}
          - {strategies:step_choices: {reach: [1.6, 3], ratio: 1}, where: alpha == L}
    hints:
      - name: squared
        always: close(result, expected**2)
        say: This is the factor for the squared distance. The one for the distance itself is wanted.
        mistakes: [squared]
      - name: negative
        when: result < 0
        say: A ratio of distances is never negative. A step that jumps past x* still lands some way from it.
        mistakes: [no_absolute_value]
      - name: capped at one
        always: close(result, min(1, expected))
        say: Your factor never exceeds 1. A step can be so long that it leaves x further away than it was.
        mistakes: [capped_at_one]
      - name: long steps
        when: result < expected
        always: passed or eta * L > 1.5
        say: >
          Short steps come out right, and long ones do not. Which of the allowed curvatures makes a
          long step overshoot most?
        mistakes: [flat_direction_only, no_absolute_value]
      - name: short steps
        when: result < expected
        always: passed or eta * L < 1.5
        say: >
          Long steps come out right, and short ones do not. Which of the allowed curvatures makes a
          short step gain least?
        mistakes: [steep_direction_only]
      - name: not the factor
        say: Take one step on c x^2 / 2 from x = 1, by hand. Which values may c have, and which is worst?

  minimize_strong:
    signature: "(grad, x0: Vector, alpha: float, L: float, T: int) -> Vector"
    prompt: >
      Return a point $x$ with $\|x - x^*\| \le (1 - \alpha/L)^T \|x_0 - x^*\|$, where $x^*$ is the
      minimiser. Any method that meets this bound on every such function is right.
    promises: >
      $f$ is $\alpha$-strongly convex and $L$-smooth everywhere, and need not be quadratic.
      $2 \le L/\alpha \le 100$, $d \le 8$ and $1 \le T \le 200$. The factor $(1 - \alpha/L)^T$ is at
      least $10^{-6}$, and $10^{-9}$ is added to it for rounding. Passing the cases does not prove
      that your method meets the bound.
    erratum: The exponential rate does not hold for every step. On $x^2$, a step of 1 swings for ever.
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
        points: 6
        public: 1
        hidden: 1
        given:
          - strategies:strong_problems: {kind: axes, d: 2, ratio: [3, 5], T: [8, 15]}
          - strategies:strong_problems: {kind: turned, d: [2, 3], ratio: [4, 10], T: [15, 30]}
          - {strategies:strong_problems: {kind: turned, d: [5, 8], ratio: [50, 100], T: [150, 200]}, public: 0}
      - name: other functions
        points: 5
        public: 1
        hidden: 1
        given:
          - strategies:strong_problems: {kind: log cosh, d: [2, 3], ratio: [3, 10], T: [10, 25]}
          - strategies:strong_problems: {kind: huber, d: [1, 2], ratio: [5, 20], T: [20, 50]}
          - {strategies:strong_problems: {kind: log cosh, d: [4, 8], ratio: [20, 60], T: [80, 200], alpha: [10, 100]}, public: 0}
      - name: no room to spare
        points: 5
        public: 1
        hidden: 1
        given:
          - strategies:strong_problems: {kind: flat start, d: [1, 2], ratio: [2, 5], T: [4, 6]}
          - strategies:strong_problems: {kind: steep start, d: 2, ratio: [10, 50], T: [3, 5]}
          - strategies:strong_problems: {kind: flat start, d: 2, ratio: [2, 10], T: 1}
          - strategies:strong_problems: {kind: flat start, d: 2, ratio: [15, 17], T: 200, alpha: [0.0001, 0.001]}
    hints:
      - name: the whole path
        problem: shape
        when: np.shape(result)[1] == len(x0) and len(result) > 1
        say: You return the whole path, and one point is wanted.
      - name: never moves
        always: close(result, x0, rtol=1e-12)
        say: You always return the starting point. Does the point that you update reach the return?
      - name: uphill
        when: symptoms:goes_uphill
        say: Your first step goes along the gradient, which points uphill.
      - name: step for the flattest direction
        when: len(trace.grad) > 1
        always: symptoms:step_is_one_over_alpha
        say: Your first step suits the flattest direction. What does it do in the steepest one?
        mistakes: [step_one_over_alpha]
      - name: steps too long
        when: symptoms:overshoots
        say: >
          Your step overshoots so far in the steepest direction that it gains too little there, or
          loses. For which steps is the contraction factor at most 1 - alpha/L?
        mistakes: [step_two_over_l]
      - name: steps too short
        when: symptoms:creeps
        say: >
          Your step gains too little in the flattest direction. For which steps is the contraction
          factor at most 1 - alpha/L?
        mistakes: [step_halved]
      - name: stops early
        when: trace.grad.calls < T
        say: >
          You asked for fewer than T gradients. The bound can need every step, and a small gradient
          means little where f is nearly flat.
        mistakes: [one_step_short, stops_at_small_gradient]
      - name: steps without a guarantee
        when: symptoms:steps_vary
        say: >
          Your steps are not one fixed multiple of the gradient. The bound must hold for every T,
          small ones too; does each of your steps shrink the distance enough?
        mistakes: [decaying_steps, heavy_ball]
      - name: a better point was passed
        when: symptoms:passed_a_better_point
        say: >
          You visited a point nearer to x* than the one that you return. When every step brings you
          closer, what do the early iterates add?
        mistakes: [average_of_iterates]
