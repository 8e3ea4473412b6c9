export class Deck {
  #free;

  constructor(lanes, length) {
    this.#free = new Array(lanes).fill(length);
  }

  board(metres) {
    if (metres <= 0) throw new RangeError("length must be positive");
    const most = Math.max(...this.#free);
    if (metres > most) return -1;
    const lane = this.#free.indexOf(most);
    this.#free[lane] -= metres;
    return lane;
  }

  get room() {
    return this.#free.reduce((sum, metres) => sum + metres, 0);
  }
}
