import unittest

from tank import Tank


class TankTest(unittest.TestCase):
    def setUp(self):
        self.tank = Tank(80)

    def test_starts_empty(self):
        self.assertEqual(self.tank.level, 0)

    def test_fill_to_the_brim(self):
        self.assertEqual(self.tank.fill(0), 0)
        self.assertEqual(self.tank.fill(80), 0)
        self.assertEqual(self.tank.level, 80)

    def test_overflow(self):
        self.tank.fill(50)
        self.assertEqual(self.tank.fill(45), 15)
        self.assertEqual(self.tank.level, 80)

    def test_draw_until_empty(self):
        self.tank.fill(30)
        self.assertEqual(self.tank.draw(0), 30)
        self.assertEqual(self.tank.draw(12), 18)
        self.assertEqual(self.tank.draw(18), 0)

    def test_draw_too_much(self):
        self.tank.fill(10)
        with self.assertRaises(ValueError):
            self.tank.draw(11)
        self.assertEqual(self.tank.level, 10)

    def test_negative_amounts(self):
        with self.assertRaises(ValueError):
            self.tank.fill(-1)
        with self.assertRaises(ValueError):
            self.tank.draw(-1)

    def test_low_below_a_quarter(self):
        for capacity, litres, low in [(80, 19, True), (80, 20, False), (10, 2, True), (10, 3, False)]:
            tank = Tank(capacity)
            tank.fill(litres)
            self.assertEqual(tank.is_low(), low)


if __name__ == "__main__":
    unittest.main()
