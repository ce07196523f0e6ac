"""The model solution. It never goes into a kit or to Gradescope."""


def huber(u: float, delta: float) -> float:
    return u**2 / 2 if abs(u) <= delta else delta * (abs(u) - delta / 2)
