export class Sheet {
  set(cell, text) {
    throw new Error("TODO");
  }

  get(cell) {
    throw new Error("TODO");
  }
}
