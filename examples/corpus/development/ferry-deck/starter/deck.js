export class Deck {
  constructor(lanes, length) {}

  board(metres) {
    throw new Error("not implemented");
  }

  get room() {
    throw new Error("not implemented");
  }
}
