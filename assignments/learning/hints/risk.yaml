- name: the mean
  say: This is the mean loss of a row. A risk here is the total.
  mistakes: [mean]
  credit: 0.7
- name: the mean, and overflow
  say: >
    This is the mean loss of a row, and a risk here is the total. Your logistic loss also overflows
    for large scores.
  mistakes: [mean_and_overflows]
  credit: 0.55
- name: counts the right ones
  say: Your zero-one loss counts the rows that are predicted rightly. It should count the others.
  mistakes: [counts_correct]
  credit: 0.7
- name: predictions of 0 and 1
  say: >
    You count every row labelled -1 as wrong. Are your predictions 0 and 1, or True and False? The
    labels are -1 and +1.
  mistakes: [predicts_zero_and_one]
  credit: 0.7
- name: scores for predictions
  say: >
    You count nearly every row as wrong. Do you turn each score into a prediction before you
    compare?
  mistakes: [compares_scores]
  credit: 0.65
- name: a score of zero
  say: >
    Only rows with a score of exactly 0 are miscounted. That score predicts +1, so it is right for
    one label and wrong for the other.
  mistakes: [sign_of_zero, zero_is_always_right, zero_predicts_minus_one]
  credit: 0.9
- name: halved
  say: Your squared loss is half the right one. It has no factor of 1/2.
  mistakes: [halved_squares]
  credit: 0.8
- name: not squared
  say: >
    Your squared loss is not a sum of squares. Is each error squared, and then the squares added up?
  mistakes: [norm_not_squared, square_of_the_sum, absolute_errors]
  credit: 0.7
- name: another logarithm
  say: Your logistic loss uses logarithms to base 2 or 10. The natural one is meant.
  mistakes: [base_two, base_ten]
  credit: 0.8
- name: labels of 0 and 1
  say: >
    Your logistic loss agrees with the formula for labels 0 and 1. These labels are -1 and +1, so
    rows labelled -1 come out wrong.
  mistakes: [cross_entropy, stable_cross_entropy]
  credit: 0.6
- name: no labels
  say: Your logistic loss does not depend on the labels. Where does y enter the exponent?
  mistakes: [omits_the_labels]
  credit: 0.65
- name: the sign in the exponent
  say: Your logistic loss is large where the score agrees with the label. It should be small there.
  mistakes: [sign_in_exponent]
  credit: 0.7
- name: overflow
  problem: [value, raised]
  when: symptoms:overflows
  always: symptoms:right_for_small_scores
  say: >
    The loss is an ordinary number, but your code overflows or gives inf or nan. What is log(1 +
    e^z) nearly equal to for large z? Use that to avoid forming e^z.
  mistakes: [overflows, overflows_with_math]
  credit: 0.8
- name: clipped
  when: loss == "logistic" and result < expected
  always: symptoms:right_for_small_scores
  say: >
    Only data with large scores go wrong, and here they cost too little. Do you clip, add a small
    number, or switch to an approximation too soon?
  mistakes: [clips_scores]
  credit: 0.8
