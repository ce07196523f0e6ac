"""Autograd has to see inside the loss, so it is built beside the student's code."""

import torch


def on_logistic_loss(descend, X, y, w0, lr, steps):
    X, y, w0 = (torch.tensor(array, dtype=torch.float32) for array in (X, y, w0))

    def loss(w):
        return torch.nn.functional.softplus(-y * (X @ w)).mean()

    return descend(loss, w0, lr, steps)
