- name: not added up
  problem: type
  when: np.shape(result) == w.shape
  say: >
    You return one number for each coordinate. If you multiply with *, which works entry by entry,
    what adds them up?
  mistakes: [entrywise_product]
  credit: 0.6
- name: the height once for each coordinate
  say: Your answer counts f(w) once for each coordinate. What exactly do you add up?
  mistakes: [sums_everything]
  credit: 0.65
- name: gradient at u
  say: Your slope is the one at u. The plane takes its slope from where it touches f.
  mistakes: [gradient_at_u]
  credit: 0.5
- name: value at u
  say: Your plane starts from f(u). It takes its height from where it touches f.
  mistakes: [value_at_u]
  credit: 0.5
- name: w and u swapped
  say: You return the height at w of the plane that touches f at u. Which point is which?
  mistakes: [points_swapped]
  credit: 0.6
- name: backwards
  say: Your plane falls where it should rise. Which way does the move from w to u point?
  mistakes: [w_minus_u]
  credit: 0.65
- name: no height at w
  say: You return how much the plane rises. What height does it start from?
  mistakes: [rise_only]
  credit: 0.45
- name: u for the move
  say: Your plane has the right slope, but does not pass through f at w. How far is it from w to u?
  mistakes: [u_for_the_move]
  credit: 0.45
- name: one coordinate
  say: Only the first coordinate moves your plane. Each one adds its own rise.
  mistakes: [first_coordinate]
  credit: 0.4
- name: lengths for vectors
  say: >
    Your rise is a product of two lengths, as if every move went straight uphill. Its direction
    matters.
  mistakes: [product_of_norms]
  credit: 0.3
- name: not the tangent
  say: >
    Work out f(w) and the rise from w to u by hand for this case, and compare each with your code's.
