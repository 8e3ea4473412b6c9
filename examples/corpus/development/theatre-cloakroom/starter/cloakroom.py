class Cloakroom:
    def __init__(self, hooks):
        raise NotImplementedError

    def hang(self, item):
        raise NotImplementedError

    def collect(self, number):
        raise NotImplementedError

    def free(self):
        raise NotImplementedError
