"""Baseline: five of the functions under gradescope-utils, the fastest peer measured."""

import sys
import unittest

import fixed_cases as cases
import model
import numpy as np
import solution
from gradescope_utils.autograder_utils.decorators import weight
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner


class Homework(unittest.TestCase):
    @weight(1)
    def test_is_psd(self):
        for H, expected in cases.psd():
            self.assertEqual(solution.is_psd(H.copy()), expected)

    @weight(1)
    def test_is_convex(self):
        for f, lo, hi, expected in cases.convex():
            self.assertEqual(solution.is_convex(f, lo, hi), expected)

    @weight(1)
    def test_gd(self):
        for grad, x0, eta, T in cases.gd():
            np.testing.assert_allclose(
                solution.gd(grad, x0.copy(), eta, T),
                model.gd(grad, x0, eta, T),
                rtol=1e-7,
                atol=1e-12,
            )

    @weight(1)
    def test_step_size(self):
        for args in cases.step():
            np.testing.assert_allclose(solution.step_size(*args), model.step_size(*args))

    @weight(1)
    def test_minimize(self):
        for f, grad, x0, B, L, T in cases.mini():
            x = np.asarray(solution.minimize(f, grad, x0.copy(), B, L, T))
            self.assertLessEqual(f(x), L * B / np.sqrt(T) + 1e-9)


with open("results.json", "w") as stream:
    suite = unittest.defaultTestLoader.loadTestsFromTestCase(Homework)
    sys.exit(not JSONTestRunner(stream=stream).run(suite).wasSuccessful())
