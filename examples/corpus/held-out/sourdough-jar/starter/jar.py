class Jar:
    def __init__(self, grams):
        raise NotImplementedError

    def feed(self, flour):
        raise NotImplementedError

    def wait(self, hours):
        raise NotImplementedError

    def state(self):
        raise NotImplementedError

    def take(self, grams):
        raise NotImplementedError
