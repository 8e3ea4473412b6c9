class StampCard {
  stampsFor(cents) {
    // your code here
  }

  buy(cents) {
    // your code here
  }

  redeem() {
    // your code here
  }
}

class GoldCard {
  // your code here
}

module.exports = { StampCard, GoldCard };
