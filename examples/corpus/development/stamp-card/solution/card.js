class StampCard {
  #stamps = 0;

  stampsFor(cents) {
    return Math.floor(cents / 300);
  }

  buy(cents) {
    if (cents < 0) {
      throw new RangeError('The amount must not be negative');
    }
    this.#stamps += this.stampsFor(cents);
    return this.#stamps;
  }

  redeem() {
    if (this.#stamps < 8) {
      return false;
    }
    this.#stamps -= 8;
    return true;
  }
}

class GoldCard extends StampCard {
  stampsFor(cents) {
    const bonus = cents >= 1000 ? 2 : 0;
    return super.stampsFor(cents) + bonus;
  }
}

module.exports = { StampCard, GoldCard };
