- name: no Hessian
  say: You step against the gradient itself. Newton's step solves a system with the Hessian.
  mistakes: [ignores_the_hessian]
  credit: 0.15
- name: multiplies
  say: You multiply the gradient by the Hessian. Solve for p instead.
  mistakes: [multiplies]
  credit: 0.3
- name: entry by entry
  say: You divide by entries of the Hessian, which works only when d = 1. Solve the whole system for p.
  mistakes: [diagonal, inverts_each_entry]
  credit: 0.4
- name: forgets the point
  say: You take the move itself for the new point. A step starts from the latest point.
  mistakes: [forgets_the_point]
  credit: 0.45
- name: one Hessian
  say: Every step uses the Hessian at x0. Each point has its own.
  mistakes: [stale_hessian]
  credit: 0.55
- name: goes the wrong way
  say: Each move has the right length and the opposite direction. Is p added, or negated twice?
  mistakes: [uphill]
  credit: 0.55
- name: damped
  say: Your moves are shorter than Newton's. Take the whole step, with the Hessian as it is.
  mistakes: [half_step, ridge]
  credit: 0.65
- name: stops early
  problem: shape
  when: len(result) < T and close(result, expected[:len(result)])
  say: Your rows are right, but you stop early. Take all T steps, whatever the gradient does.
  mistakes: [stops_at_a_minimiser]
- name: another rule
  say: >-
    Redo the first wrong row by hand. Your move from the row before it, multiplied by the Hessian
    there, should cancel the gradient.
