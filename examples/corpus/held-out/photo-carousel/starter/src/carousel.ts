export class Carousel<T> {
  constructor(slides: T[]) {
    // TODO
  }

  current(): T {
    throw new Error("Not implemented");
  }

  move(steps: number): T {
    throw new Error("Not implemented");
  }

  caption(): string {
    throw new Error("Not implemented");
  }
}
