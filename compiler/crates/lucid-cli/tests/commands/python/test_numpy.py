"""Runs beside the module `kernels`, on a Python that has NumPy."""

import tracemalloc
import unittest

import kernels as k
import numpy as np


class Arrays(unittest.TestCase):
    def test_every_kind_of_number(self):
        for kind in "i1 u2 i4 u8 f2 f4 f8 >f8 >i2".split():
            self.assertEqual(k.total(np.arange(5).astype(kind)[::-2]), 6.0)
        self.assertEqual(k.count_true(np.arange(5) > 1), 3)
        self.assertEqual((k.add(np.int32(1), np.uint64(2)), k.total([np.float32(0.5)])), (3, 0.5))

    def test_its_truth_values(self):
        self.assertEqual([k.label("a", truth) for truth in np.arange(2) > 0], ["a.-1", "A.-1"])
        for wrong in np.uint8(1), np.ones(1, bool):
            self.assertRaisesRegex(TypeError, "argument 'is_loud' must be bool", k.label, "a", wrong)

    def test_no_python_object_is_made_on_the_way(self):
        numbers = np.ones(1_000_000)
        tracemalloc.start()
        k.scale(numbers, 2.0)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        self.assertEqual((numbers.sum(), peak < 10_000), (2_000_000, True))

    def test_rows_and_columns(self):
        grid = np.arange(4.0).reshape(2, 2)
        k.negate_rows(grid)
        k.scale(grid[:, 1], 10.0)
        self.assertEqual(grid.tolist(), [[0, -10], [-2, -30]])

    def test_wrong_arrays(self):
        for wrong in np.ones((2, 2)), np.array(["a"]), np.array(1.0):
            self.assertRaisesRegex(TypeError, "argument 'numbers'", k.total, wrong)


if __name__ == "__main__":
    unittest.main()
