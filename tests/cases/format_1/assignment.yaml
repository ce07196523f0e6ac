grader: 1
title: Shrinking
seed: 1
functions:
  shrink:
    signature: "(share: float) -> float"
    prompt: Return what is left of 5 after this share is taken.
    reference: reference:shrink
    tests:
      - {name: t, points: 1, given: {share: {float: [0, 1]}}, cases: [{share: 0.99999}]}
