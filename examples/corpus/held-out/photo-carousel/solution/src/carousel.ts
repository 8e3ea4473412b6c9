export class Carousel<T> {
  private readonly slides: T[];
  private index = 0;

  constructor(slides: T[]) {
    if (slides.length === 0) {
      throw new RangeError("A carousel needs a slide");
    }
    this.slides = slides;
  }

  current(): T {
    return this.slides[this.index] as T;
  }

  move(steps: number): T {
    const size = this.slides.length;
    this.index = (((this.index + steps) % size) + size) % size;
    return this.current();
  }

  caption(): string {
    return `${this.index + 1} of ${this.slides.length}`;
  }
}
