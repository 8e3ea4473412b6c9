class Tank:
    def __init__(self, capacity):
        # TODO: remember the capacity and start empty
        pass

    def fill(self, litres):
        # TODO
        pass

    def draw(self, litres):
        # TODO
        pass

    def is_low(self):
        # TODO
        pass
