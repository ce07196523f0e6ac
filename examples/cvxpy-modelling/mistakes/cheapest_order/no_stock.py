import cvxpy as cp


def cheapest_order(price, stock, demand):
    x = cp.Variable(len(price))
    cp.Problem(cp.Minimize(price @ x), [cp.sum(x) == demand, x >= 0]).solve()
    return x.value
