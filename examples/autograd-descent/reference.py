import torch


def descend(loss, w0, lr, steps):
    w = w0.clone().requires_grad_()
    for _ in range(steps):
        (gradient,) = torch.autograd.grad(loss(w), w)
        w = (w - lr * gradient).detach().requires_grad_()
    return w.detach()
