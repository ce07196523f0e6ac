grader: 1
title: My assignment
functions:
  huber:
    signature: "(u: float, delta: float) -> float"
    prompt: >
      Return the Huber loss of $u$. It equals $u^2/2$ while $|u| \le \delta$, and beyond
      that it goes on along its tangent.
    reference: reference:huber
    tests:
      - name: near zero
        points: 4
        given: {u: {float: [-1, 1]}, delta: {float: [1, 5]}}
      - name: far from zero
        points: 6
        given: {u: {float: [-50, 50]}, delta: {float: [0.1, 5]}, where: abs(u) > delta}
    hints:
      - name: quadratic everywhere
        always: close(result, u**2 / 2)
        say: Your loss is a parabola everywhere. What should happen beyond delta?
        mistakes: [always_quadratic]
