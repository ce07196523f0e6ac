- name: not the largest eigenvalue
  say: Your value comes from another measure of the matrix than its largest eigenvalue.
  mistakes: [trace, longest_row, least_eigenvalue, norm_not_squared]
  credit: 0.4
- name: sums over the rows
  say: Your value is about n times too large. The loss is a mean over the rows.
  mistakes: [no_mean]
  credit: 0.55
- name: the largest p(1 - p)
  say: Your value is two or four times too large. How large can p(1 - p) be?
  mistakes: [no_quarter, half_for_quarter]
  credit: 0.55
- name: no ridge
  say: Your value is only slightly too small. Did you count all of the Hessian's last term?
  mistakes: [no_ridge, half_the_ridge]
  credit: 0.75
