"""Bounds every row by the longest."""

import tumours

smoothness = (tumours.A**2).sum(axis=1).max() / 4 + tumours.RIDGE
