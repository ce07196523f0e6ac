- name: the mean
  say: This is the gradient of the mean loss. The risk is a sum over the rows.
  mistakes: [mean]
  credit: 0.7
- name: the missing 2
  say: >
    Your gradient of the squared loss is half the right one. Differentiate one squared term by hand.
  mistakes: [missing_two]
  credit: 0.8
- name: opposite
  say: >
    For one of the losses, your vector points the opposite way. The gradient points to where the
    risk grows; follow each minus sign.
  mistakes: [wrong_sign, residual_reversed]
  credit: 0.7
- name: the direction of descent
  say: Your vector always points the opposite way. The gradient points to where the risk grows.
  mistakes: [negated]
  credit: 0.65
- name: labels of 0 and 1
  say: >
    For the logistic loss, rows labelled +1 are right, and the others are not. Is your formula for
    labels 0 and 1? These are -1 and +1.
  mistakes: [labels_zero_and_one]
  credit: 0.55
- name: the sign in the exponent
  say: >
    You give most weight to the rows that are predicted well. Those should hardly count; check the
    exponent's sign.
  mistakes: [sign_in_exponent]
  credit: 0.65
- name: the label in the chain rule
  say: >
    Your logistic gradient lacks a label. y stands in the exponent, and the chain rule brings it
    down once more.
  mistakes: [omits_the_label, omits_the_label_and_sign, no_label_in_the_exponent]
  credit: 0.6
- name: overflow
  problem: [value, raised]
  when: symptoms:overflows
  always: symptoms:right_for_small_scores
  say: >
    Scores are huge here, and your code overflows or gives nan. Do you divide one huge exponential
    by another? The fraction lies between 0 and 1: write it in a form that survives a score of
    either sign.
  mistakes: [infinity_over_infinity]
  credit: 0.8
- name: rows and columns
  problem: raised
  when: >
    "matmul" in raised or "not aligned" in raised
  say: >
    The shapes in this product do not fit. There is one loss for each row of X, and one partial
    derivative for each column.
  mistakes: [no_transpose]
- name: a gradient for each row
  say: You return one gradient for each row. The risk adds the rows up, and so does its gradient.
  mistakes: [rows_not_added]
  credit: 0.6
- name: no X in the chain rule
  say: You return the derivatives with respect to the scores. How does each score move when w does?
  mistakes: [omits_x]
  credit: 0.35
