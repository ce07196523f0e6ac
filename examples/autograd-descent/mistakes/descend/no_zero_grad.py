import torch


def descend(loss, w0, lr, steps):
    w = w0.clone().requires_grad_()
    for _ in range(steps):
        loss(w).backward()
        with torch.no_grad():
            w -= lr * w.grad
    return w.detach()
