import numpy as np


def cheapest_order(price, stock, demand):
    x = np.zeros(len(price))
    for supplier in np.argsort(price):
        x[supplier] = min(stock[supplier], demand - x.sum())
    return x
