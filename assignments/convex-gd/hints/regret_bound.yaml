- name: tuned step
  say: This is the bound once the best step has been put in. Here eta is given, and can be anything.
  mistakes: [tuned_step]
  credit: 0.25
- name: not added up
  say: >
    One of your terms is counted the wrong number of times. As you add the T inequalities, which
    parts cancel, and which come once for each step?
  mistakes: [no_t, no_telescoping]
  credit: 0.4
- name: B and L swapped
  say: Your bound is what it would be if B and L changed places. Which of them is a distance?
  mistakes: [b_and_l_swapped]
  credit: 0.5
- name: a wrong power
  say: A factor has the wrong power. See what the inequality for one step squares, and what it does not.
  mistakes: [l_not_squared, b_not_squared, nothing_squared, eta_squared]
  credit: 0.55
- name: wrong sign
  say: You subtract the term in L. Long steps can only add to the bound.
  mistakes: [subtracts]
  credit: 0.55
- name: per step
  say: This bounds the mean regret of a step. The total over all T steps is wanted.
  mistakes: [per_step]
  credit: 0.6
- name: a missing half
  say: A term of yours is twice too large. Follow each 2 from the inequality for one step.
  mistakes: [no_halves, no_first_half, no_second_half]
  credit: 0.65
- name: the term in B
  say: Your term in B grows with eta. Check your brackets, since a / b * c multiplies by c.
  mistakes: [precedence]
  credit: 0.7
- name: T off by one
  say: Your bound is for one step more or fewer. The sum has T terms.
  mistakes: [t_plus_one, t_minus_one]
  credit: 0.75
- name: not the bound
  say: >
    The bound has one term for the distance to cover and one for the size of the steps. Work out
    each by hand for this case, and compare with what your code gives for it.
