class CloakroomFull(Exception):
    pass


class Cloakroom:
    def __init__(self, hooks):
        self._hooks = hooks
        self._items = {}

    def hang(self, item):
        if self.free() == 0:
            raise CloakroomFull("no free hook")
        number = 1
        while number in self._items:
            number += 1
        self._items[number] = item
        return number

    def collect(self, number):
        return self._items.pop(number)

    def free(self):
        return self._hooks - len(self._items)
