import cvxpy as cp


def lasso(A, b, lam):
    x = cp.Variable(A.shape[1])
    cp.Problem(cp.Minimize(cp.sum_squares(A @ x - b) + lam * cp.norm1(x))).solve()
    return x.value
