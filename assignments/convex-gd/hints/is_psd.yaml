# Few cases tell verdicts apart, so each hint says only what the verdicts show.
- name: signs of the entries
  say: >
    Your answers follow the signs of the entries. PSD is about the sign of v'Hv, which positive
    entries neither need nor ensure.
  mistakes: [entries_nonnegative, diagonal_only]
  credit: 0.2
- name: one number for all eigenvalues
  say: >
    Your answers follow the determinant or the trace, in which one eigenvalue can hide another's
    sign. Does each eigenvalue get a test of its own?
  mistakes: [determinant, determinant_and_trace, trace]
  credit: 0.25
- name: one eigenvalue decides
  say: >
    You accept a matrix if one of its eigenvalues is at least 0. All must be. eigvalsh puts the
    least first, and eigvals does not sort them.
  mistakes: [largest_eigenvalue, first_unsorted_eigenvalue]
  credit: 0.5
- name: reversed
  say: You reject matrices whose eigenvalues are all positive. Check which way you compare.
  mistakes: [opposite, negative_semidefinite]
  credit: 0.45
- name: asks too much
  say: You accept only matrices with a large diagonal. That is enough for PSD, but is not needed.
  mistakes: [diagonal_dominance]
  credit: 0.3
- name: small blocks only
  say: Your answers follow the 2 by 2 blocks of H. All of those can be PSD where H is not.
  mistakes: [two_by_two_blocks]
  credit: 0.35

# These fail only the smaller tests, or say nothing of the method.
- name: always True
  always: result
  say: >
    You return True for every matrix. Print what you compare: can it ever be negative, and does the
    comparison come before or after you reduce it to one value?
  mistakes: [misplaced_bracket]
- name: the zero matrix
  problem: [value, raised]
  always: passed or not H.any()
  say: Only the zero matrix goes wrong, and it is PSD. Do you divide by, or scale with, its size?
  mistakes: [normalise_zero_matrix]
- name: one by one
  problem: raised
  always: passed or len(H) == 1
  say: Only 1 by 1 matrices go wrong. They still have two axes, and no second row.
  mistakes: [squeeze_d1]
- name: zero eigenvalues
  when: family == "singular"
  always: passed or family == "singular"
  say: >
    Only singular matrices go wrong. An eigenvalue of 0 is allowed, and in float64 it can come out
    slightly negative. Check your tolerance's size and sign.
  mistakes: [no_tolerance, strictly_positive, tolerance_sign, cholesky_plain, tol_machine_eps]
  credit: 0.75
- name: small negative eigenvalues
  when: family == "barely"
  always: passed or family == "barely"
  say: >
    Only small negative eigenvalues slip through. Do you forgive more than rounding can cause, or
    try directions, which can miss the few bad ones?
  mistakes: [round_two_places, loose_tolerance]
  credit: 0.75
- name: stops at a zero
  when: result and family in ("zero corner", "zero pivot")
  always: passed or family in ("zero corner", "zero pivot", "singular", "barely")
  say: >
    A leading minor of this H is 0, so elimination meets a zero on the diagonal. That says nothing
    about the rest of H. Does your test see past it?
  mistakes: [leading_minors, skips_zero_pivots]
  credit: 0.5
- name: eigenvalues and eigenvectors
  problem: raised
  when: any(text in raised for text in ('EigResult', 'EighResult', "'tuple'", 'inhomogeneous'))
  say: >
    This error can come from using a pair as if it were one array. Do you call eig or eigh? They
    return the eigenvalues together with the eigenvectors.
  mistakes: [eigh_pair]
- name: a factorisation fails
  problem: raised
  when: raised.startswith('LinAlgError') and ('definite' in raised or 'Singular' in raised)
  say: The factorisation raises an error on some matrices. What does that error tell you about H?
  mistakes: [uncaught_cholesky]
- name: a negative direction is missed
  when: result
  say: >
    You accept an H for which some v makes v'Hv negative. Print what your test sees here. Does it
    cover every direction, and forgive no more than rounding can cause?
- name: a PSD matrix is rejected
  when: not result
  say: >
    No eigenvalue of this H is negative. Print the numbers that you compare: are they its
    eigenvalues, and is your threshold just below 0?
