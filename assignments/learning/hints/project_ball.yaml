- name: the centre itself
  problem: [value, raised]
  always: passed or (x == center).all()
  say: Only x = center goes wrong. Its distance is 0; do you divide by that before you need to?
  mistakes: [zero_over_zero]
  credit: 0.85
- name: pushes inside points out
  say: >
    Points inside the ball are moved to its surface. Which point of a solid ball is nearest to one
    that is in it?
  mistakes: [always_rescales, rescales_but_the_centre]
  credit: 0.5
- name: inside goes to the centre
  say: >
    Points inside the ball are moved to its centre. Which point of a solid ball is nearest to one
    that is in it?
  mistakes: [inside_to_the_centre]
  credit: 0.5
- name: does not shift back
  say: Your answer is the nearest point's offset from the centre. The point itself is wanted.
  mistakes: [offset_only, always_the_offset]
  credit: 0.6
- name: offset for inside points
  say: >
    For a point inside the ball, you return its offset from the centre. The point itself is wanted.
  mistakes: [offset_inside]
  credit: 0.65
- name: forgets the centre
  say: Your answers all lie in the ball around the origin. Are your distances measured from center?
  mistakes: [ignores_the_centre]
  credit: 0.35
- name: direction from the origin
  say: Your point is not on the line from center to x. Is every vector measured from center?
  mistakes: [scales_x, direction_of_x, scales_x_alone, norm_of_x]
  credit: 0.5
- name: inside or outside
  say: >
    You leave a point that is outside the ball, or move one that is inside. What exactly do you
    compare with r: is it the distance from center?
  mistakes: [squared_distance, measures_from_the_origin, squared_radius]
  credit: 0.65
- name: the test reversed
  say: >
    You move the points that are inside, and leave those that are outside. Which way does your
    comparison go?
  mistakes: [test_reversed]
  credit: 0.5
- name: no square root
  say: You divide by the square of the distance. Does your norm take its root?
  mistakes: [no_square_root, divides_by_the_square]
  credit: 0.55
- name: coordinate by coordinate
  say: >
    Each coordinate of your answer is limited to r, which describes a cube. A ball limits the
    Euclidean distance.
  mistakes: [clips_to_a_cube]
  credit: 0.25
- name: another norm
  say: You are right in one variable only. Is your distance the Euclidean one?
  mistakes: [one_norm]
  credit: 0.55
- name: the far side
  say: Your point is on the far side of the ball. Which way does the vector from center to x point?
  mistakes: [far_side]
  credit: 0.65
- name: off the surface
  say: For a point outside, the answer lies on the surface. How far is yours from center?
  mistakes: [unit_radius, not_normalised, moves_by_r]
  credit: 0.55
