grader: 1
title: Descent with autograd
seed: 1
slips: 0.75
packages: [torch]
functions:
  descend:
    signature: "(loss, w0, lr: float, steps: int)"
    prompt: >
      `loss` maps a float32 tensor like `w0` to a scalar tensor. Return the tensor $w$ after `steps`
      steps of $w \leftarrow w - \text{lr} \cdot \nabla \text{loss}(w)$ from `w0`. Let autograd find the
      gradient.
    promises: Each entry may be off by a thousandth of the largest, since float32 has seven digits.
    reference: reference:descend
    expect: {reference: {rtol: 1e-3, atol: 1e-4}}
    tests:
      - name: logistic regression
        points: 10
        call: calls:on_logistic_loss
        given:
          n: {int: [3, 12]}
          d: {int: [2, 4]}
          X: {array: {shape: [n, d], entries: [-2, 2]}}
          y: {array: {shape: [n], choices: [-1.0, 1.0]}}
          w0: {array: {shape: [d], entries: [-1, 1]}}
          lr: {float: [0.1, 0.5]}
          steps: {int: [0, 12]}
          vary: []
    hints:
      - name: gradients add up
        say: Each `backward()` adds to `w.grad`. What does it hold in the second step?
        mistakes: [no_zero_grad]
        credit: 0.5
