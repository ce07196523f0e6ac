- name: in place
  problem: modified
  say: >
    Your function changes an argument. Assigning to entries, or passing out=, changes an array where
    it is, and a second name is not a copy.
  mistakes: [clips_in_place]
  credit: 0.8
- name: one side only
  say: Entries above hi come back unchanged. The box has two sides in each coordinate.
  mistakes: [lower_side_only]
  credit: 0.45
- name: the other side only
  say: Entries below lo come back unchanged. The box has two sides in each coordinate.
  mistakes: [second_line_forgets_first]
  credit: 0.5
- name: always a bound
  always: (result == lo).all() or (result == hi).all()
  say: >
    You always return one of the bounds. Follow an entry that already lies between them through your
    code: should it move?
  mistakes: [swapped_min_and_max]
- name: always a corner
  say: >
    Every entry that you return is one of the bounds. Should an entry that lies between them move?
  mistakes: [nearest_corner]
  credit: 0.3
- name: the far side
  say: An entry outside the box goes to the bound that is further from it.
  mistakes: [far_side]
  credit: 0.5
- name: one range for all
  say: You use the same two bounds for every entry. Each coordinate has a lo and a hi of its own.
  mistakes: [one_bound_for_all, widest_range]
  credit: 0.55
- name: the whole vector at once
  say: You move all the entries to lo or to hi together. Each coordinate is decided on its own.
  mistakes: [whole_vector]
  credit: 0.3
- name: first entry only
  say: Only your first entry is ever moved. Does your return stand inside the loop?
  mistakes: [return_in_loop]
  credit: 0.6
- name: last entry left out
  say: Your last entry is never moved. Check the range of your loop.
  mistakes: [skips_the_last]
  credit: 0.65
- name: inside entries lost
  say: Entries that are already in their range come back as 0. What do you start your answer from?
  mistakes: [no_else]
  credit: 0.55
- name: whole numbers
  say: Your entries are cut to whole numbers. An array of ints stays one, whatever you store in it.
  mistakes: [integer_array]
  credit: 0.7
- name: sides of no length
  problem: [value, raised]
  always: passed or (lo == hi).any()
  say: >
    Only boxes with lo = hi in some coordinate go wrong. Do you divide by a side's length, or
    mishandle an entry that equals a bound?
  mistakes: [divides_by_the_side]
  credit: 0.8
