- name: goes uphill
  say: Each move has the right length and the opposite direction. The gradient points uphill.
  mistakes: [uphill]
  credit: 0.35
- name: steps from elsewhere
  say: A step should start from the latest point, and L should scale only the gradient.
  mistakes: [steps_from_x0, misplaced_bracket]
  credit: 0.45
- name: another step size
  say: Your moves have the right direction and another length. How does L enter your step?
  mistakes: [times_L, no_L, normalised_step]
  credit: 0.45
- name: shrinking steps
  say: Your first step is right, and the later ones are too short. Every step has the same size.
  mistakes: [decaying_step]
  credit: 0.5
- name: a factor of two
  say: Your step size is off by a factor of 2.
  mistakes: [half_step, double_step]
  credit: 0.65
- name: stops early
  problem: shape
  when: len(result) < T and close(result, expected[:len(result)])
  say: Your rows are right, but you stop early. Take all T steps, whatever the gradient does.
  mistakes: [stops_at_a_minimiser]
- name: another rule
  say: >-
    Redo the first wrong row by hand, from the row before it and the gradient there, with nothing
    clipped, rescaled or left out.
