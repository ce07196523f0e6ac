- name: moves x itself
  problem: modified
  say: >
    Your function changes x. Move a copy: a second name or a slice is no copy, and adding h and
    taking it away again can leave rounding behind.
  mistakes: [moves_x_itself]
  credit: 0.75
- name: doubled
  say: Your gradient is twice the true one. How far apart are the two points that you compare?
  mistakes: [h_for_2h]
  credit: 0.7
- name: halved
  say: Your gradient is half the true one. How far apart are the two points that you compare?
  mistakes: [forward_over_2h]
  credit: 0.7
- name: backwards
  say: Every slope has the wrong sign. Which of the two values belongs to the point ahead?
  mistakes: [backwards]
  credit: 0.7
- name: steps pile up
  say: >
    Each entry of yours includes all the slopes before it. Do you undo one step before you take the
    next?
  mistakes: [never_steps_back]
  credit: 0.6
- name: one coordinate only
  say: Only your first entry is filled in. Does your return stand inside the loop?
  mistakes: [return_in_loop]
  credit: 0.6
- name: skips a coordinate
  say: One coordinate at the start or the end is always left at 0. Check the range of your loop.
  mistakes: [skips_the_last, skips_the_first]
  credit: 0.65
- name: all coordinates at once
  problem: [value, shape, type]
  when: symptoms:moves_all_coordinates
  say: >
    Your points differ from x in every coordinate at once. A partial derivative moves one and holds
    the others.
  mistakes: [all_coordinates_at_once]
  credit: 0.3
- name: no step at zero
  problem: [value, raised]
  when: symptoms:leaves_a_zero_in_place
  always: passed or abs(x).min() < 1e-3
  say: You never move a coordinate that is zero. Does your step shrink with the entry?
  mistakes: [relative_step]
  credit: 0.8
- name: step too short
  when: symptoms:step_below_1e_9
  say: Your step is below the task's range, where rounding swamps the difference of two values.
  mistakes: [tiny_step]
  credit: 0.7
- name: too small by a factor
  always: symptoms:far_too_small
  say: >
    Your gradient points the right way and is far too short. Check what you divide by, and your
    brackets, since a / 2 * h multiplies by h.
  mistakes: [precedence]
  credit: 0.6
- name: step too long
  when: symptoms:step_above_the_gradients_range
  always: symptoms:roughly_right
  say: Your step is beyond the task's range, and over a long step f bends.
  mistakes: [long_forward_step, forward_step_of_a_thousandth, long_central_step]
  credit: 0.8
