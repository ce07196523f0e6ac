import cvxpy as cp


def cheapest_order(price, stock, demand):
    x = cp.Variable(len(price))
    cp.Problem(cp.Minimize(price @ x), [cp.sum(x) == demand, x >= 0, x <= stock]).solve()
    return x.value


def lasso(A, b, lam):
    x = cp.Variable(A.shape[1])
    cp.Problem(cp.Minimize(cp.sum_squares(A @ x - b) / 2 + lam * cp.norm1(x))).solve()
    return x.value
