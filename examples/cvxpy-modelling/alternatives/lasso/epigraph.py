import cvxpy as cp


def lasso(A, b, lam):
    x, bound = cp.Variable(A.shape[1]), cp.Variable(A.shape[1])
    cost = cp.sum_squares(A @ x - b) / 2 + lam * cp.sum(bound)
    cp.Problem(cp.Minimize(cost), [-bound <= x, x <= bound]).solve(solver=cp.SCS)
    return x.value
