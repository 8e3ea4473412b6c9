class RoomFullError(Exception):
    """No locker is free."""


class LockerRoom:
    def __init__(self, size):
        pass

    def assign(self, guest):
        raise NotImplementedError

    def release(self, guest):
        raise NotImplementedError

    def free_count(self):
        raise NotImplementedError
