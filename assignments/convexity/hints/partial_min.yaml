- name: y left at zero
  say: Your S is f with y held at 0. For each x, find the y at which the gradient in y vanishes.
  mistakes: [sets_y_to_zero]
  credit: 0.35
- name: above y = 0
  say: >
    Your minimum is higher than f is at y = 0, and choosing y can only lower it. Check your signs.
  mistakes: [wrong_sign, y_with_the_wrong_sign]
  credit: 0.65
- name: a factor of 2
  say: >
    Your S lies below f at y = 0 by a wrong multiple. The cross terms appear twice in f, and the
    term in y alone gives some of that back.
  mistakes: [cross_term_twice, halves_the_block, doubles_the_block]
  credit: 0.65
- name: no inverse
  say: You multiply by the block for y. The best y solves a linear system with that block.
  mistakes: [no_inverse, no_middle_block]
  credit: 0.45
- name: one y only
  say: >
    Only cases where y has several entries go wrong. Do you use * or / on matrices, or only their
    diagonal?
  mistakes: [entrywise_inverse, diagonal_inverse]
  credit: 0.6
- name: x minimised out
  say: Your matrix is the one that is left for y. It is y that goes, and x that stays.
  mistakes: [eliminates_x]
  credit: 0.5
- name: singular matrices
  when: symptoms:only_the_verdict_is_wrong
  always: passed or expected[1] and np.linalg.matrix_rank(Q) < len(Q)
  say: Only singular Q go wrong. An eigenvalue of 0 is allowed, and can come out slightly negative.
  mistakes: [no_tolerance, asks_for_definite]
  credit: 0.85
- name: separately convex
  say: >
    Your verdict follows the blocks for x and y alone. f can curve up along x and along y, and down
    when both move together.
  mistakes: [diagonal_blocks, block_for_y]
  credit: 0.65
- name: the determinant
  say: >
    Your verdict follows the sign of the determinant. What does that make of two negative
    eigenvalues?
  mistakes: [determinant]
  credit: 0.7
- name: entries for eigenvalues
  say: >
    Your verdict follows the signs of the entries. f is jointly convex when z'Qz is negative for no
    z at all.
  mistakes: [diagonal_entries, all_entries, diagonal_of_s]
  credit: 0.6
- name: wrong verdict
  when: symptoms:only_the_verdict_is_wrong
  say: >
    Your S is right and your verdict is not. f is jointly convex when z'Qz is negative for no z at
    all.
- name: wrong matrix
  when: not close(result[0], expected[0], atol=1e-7)
  say: >
    Try the case with one x and one y by hand. Set the derivative in y to zero, and put that y back
    in.
