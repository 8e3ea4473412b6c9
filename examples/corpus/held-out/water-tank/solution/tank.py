class Tank:
    def __init__(self, capacity):
        self._capacity = capacity
        self.level = 0

    def _check_amount(self, litres):
        if litres < 0:
            raise ValueError("negative amount")

    def fill(self, litres):
        self._check_amount(litres)
        spilled = max(0, self.level + litres - self._capacity)
        self.level += litres - spilled
        return spilled

    def draw(self, litres):
        self._check_amount(litres)
        if litres > self.level:
            raise ValueError("not enough water")
        self.level -= litres
        return self.level

    def is_low(self):
        return self.level * 4 < self._capacity
