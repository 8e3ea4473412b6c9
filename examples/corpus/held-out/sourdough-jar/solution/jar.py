class Jar:
    def __init__(self, grams):
        self.grams = grams
        self._hours = 0

    def feed(self, flour):
        self.grams += 2 * flour
        self._hours = 0

    def wait(self, hours):
        self._hours += hours

    def state(self):
        if self._hours < 4:
            return "rising"
        return "ready" if self._hours <= 12 else "hungry"

    def take(self, grams):
        if self.grams - grams < 20:
            raise ValueError("too little would be left")
        self.grams -= grams
