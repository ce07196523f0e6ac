- name: rejects a flat piece
  say: >
    Only a slope of 0 goes wrong. A function that stays level for a while is still non-decreasing.
  mistakes: [rejects_slope_zero]
  credit: 0.85
- name: falls elsewhere
  say: >
    phi falls somewhere other than at g(Ax), and you miss that. Which piece leads far to the left?
  mistakes: [leading_slope_only, samples_phi]
  credit: 0.7
- name: one rising piece
  say: You call phi non-decreasing as soon as one piece rises. Sketch it with one piece that falls.
  mistakes: [any_slope, any_positive_slope]
  credit: 0.7
- name: slopes in order
  say: You test whether the slopes are listed in rising order. It is phi that must not fall.
  mistakes: [sorted_slopes]
  credit: 0.65
- name: always non-decreasing
  say: >
    Your value and gradient are right, and your verdict never changes. A maximum of lines is convex,
    but can fall.
  mistakes: [always_true]
  credit: 0.6
- name: no slope of phi
  say: Your gradient is that of g(Ax). The chain rule brings in the slope of phi too.
  mistakes: [omits_outer_slope]
  credit: 0.55
- name: the wrong piece
  say: Your gradient uses the slope of another piece. Which one is highest at g(Ax)?
  mistakes: [steepest_piece, last_piece, all_slopes]
  credit: 0.55
- name: the lowest piece
  say: You follow the lowest piece. phi is the highest.
  mistakes: [lowest_piece]
  credit: 0.55
- name: no offsets
  say: >
    The offsets play no part in your choice of piece. Each piece is a slope times u, plus its
    offset.
  mistakes: [omits_offsets]
  credit: 0.55
- name: g for h
  say: Your value is g(Ax). phi is still to be applied.
  mistakes: [inner_value]
  credit: 0.6
- name: A for its transpose
  say: >
    Your gradient is carried back through A the wrong way. A takes d entries to m; grad_g gives m
    entries, and the gradient of h needs d.
  mistakes: [a_for_its_transpose]
  credit: 0.65
- name: no A in the chain rule
  say: Your gradient is with respect to Ax, and not x. How does Ax move when only x[j] does?
  mistakes: [omits_a]
  credit: 0.5
- name: x for Ax
  say: g and grad_g both belong at the point Ax. One of them gets x from you.
  mistakes: [gradient_at_x, value_at_x]
  credit: 0.55
- name: wrong verdict
  when: symptoms:only_the_verdict_is_wrong
  say: Your value and gradient are right. Sketch phi, and ask whether any part of it goes down.
- name: wrong value
  when: not close(result[0], expected[0], atol=1e-7)
  say: >
    Your value of h is wrong. Work from the inside out: is every piece of phi evaluated at g(Ax),
    and may the highest be negative?
- name: wrong gradient
  problem: [value, shape]
  when: close(result[0], expected[0], atol=1e-7)
  say: Your value is right and your gradient is not. Write out the chain rule for one entry of x.
