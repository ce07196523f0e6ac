grader: 1
title: Modelling with CVXPY
seed: 1
slips: 0.75
packages: [cvxpy, scipy]
introduction: >
  Use any formulation, and any solver in CVXPY or SciPy. An answer is judged by its objective and
  its constraints, to a solver's default accuracy, so where several are optimal any of them is right.
functions:
  cheapest_order:
    signature: "(price: Vector, stock: Vector, demand: float) -> Vector"
    prompt: >
      Return the amounts $x$ that minimise $\text{price}^T x$, subject to
      $\sum_i x_i = \text{demand}$ and $0 \le x \le \text{stock}$. Prices can tie.
    promises: Prices and stocks are positive, and the stocks cover the demand.
    reference: reference:cheapest_order
    expect: {check: checks:is_cheapest_order}
    tests:
      - name: feasible and cheapest
        points: 10
        given:
          n: {int: [2, 6]}
          price: {array: {shape: [n], choices: [1.0, 2.0, 3.0, 5.0]}}
          stock: {array: {shape: [n], entries: [1, 6]}}
          demand: {float: [1, 12]}
          where: demand < 0.95 * stock.sum()
          vary: []
    hints:
      - name: ignores stocks
        when: (result > stock + 0.01).any()
        say: Can one supplier deliver any amount?
        mistakes: [no_stock]
  lasso:
    signature: "(A: Matrix, b: Vector, lam: float) -> Vector"
    prompt: Return a minimiser of $\frac12 \|Ax - b\|_2^2 + \lambda \|x\|_1$, where `lam` is $\lambda$.
    promises: $A$ may have more columns than rows, and $\lambda > 0$.
    reference: reference:lasso
    expect: {check: checks:is_lasso_minimiser}
    tests:
      - name: least objective
        points: 10
        given:
          m: {int: [2, 6]}
          A: {array: {shape: [m, [2, 8]], entries: [-2, 2]}}
          b: {array: {shape: [m], entries: [-3, 3]}}
          lam: {float: [0.2, 2]}
          vary: []
    hints:
      - name: no half
        say: Compare the weights of your objective's two terms with the task's.
        mistakes: [no_half]
        credit: 0.5
