class RoomFullError(Exception):
    """No locker is free."""


class LockerRoom:
    def __init__(self, size):
        self._size = size
        self._taken = {}

    def assign(self, guest):
        if guest not in self._taken:
            self._taken[guest] = self._lowest_free()
        return self._taken[guest]

    def release(self, guest):
        del self._taken[guest]

    def free_count(self):
        return self._size - len(self._taken)

    def _lowest_free(self):
        for number in range(1, self._size + 1):
            if number not in self._taken.values():
                return number
        raise RoomFullError("every locker is taken")

    def __repr__(self):
        return f"LockerRoom({self._size})"
