grader: 1
title: Accelerated descent
seed: 1
functions:
  accelerate:
    signature: "(grad, x0: Vector, L: float, T: int) -> Vector"
    prompt: >
      `grad` is the gradient of a convex $L$-smooth $f$, with a minimiser within some $B$ of `x0`.
      Return a point whose error is at most $2LB^2/(T+1)^2$.
    reference: reference:accelerate
    budget: {grad: T}
    expect: {error: f(result) - f_star, at_most: 2 * L * B**2 / (T + 1)**2}
    plot: convergence
    tests:
      - {name: short runs, points: 4, given: {strategies:long_slopes: {T: [2, 6]}}}
      - {name: long runs, points: 6, public: 2, hidden: 1, given: {strategies:long_slopes: {T: [20, 20]}}}
