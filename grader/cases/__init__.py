"""From `given` to the cases of a lock: draws, their fairness, and the faults that they expose."""
