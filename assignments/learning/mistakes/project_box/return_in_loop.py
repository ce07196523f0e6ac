"""Returns after the first coordinate."""


def project_box(x, lo, hi):
    z = x.copy()
    for i in range(len(x)):
        z[i] = min(max(x[i], lo[i]), hi[i])
        return z
