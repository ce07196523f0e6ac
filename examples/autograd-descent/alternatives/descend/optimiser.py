import torch


def descend(loss, w0, lr, steps):
    w = torch.nn.Parameter(w0.clone())
    optimiser = torch.optim.SGD([w], lr)
    for _ in range(steps):
        optimiser.zero_grad()
        loss(w).backward()
        optimiser.step()
    return w
