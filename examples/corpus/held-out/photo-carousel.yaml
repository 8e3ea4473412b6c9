label: sound
case:
  brief: A TypeScript exercise in which students write a generic class.
  language: typescript
  demands:
    uses:
      - classes
      - generics
overlays:
  - id: negative-remainder
    label: broken
    defect: solution-fails
    check: solution-passes
    note: The solution adds the size only once, so moving back by more than a round gives a negative index.
    edits:
      - file: solution/src/carousel.ts
        replace: (((this.index + steps) % size) + size) % size
        with: (this.index + steps + size) % size
  - id: tests-define-the-class
    label: broken
    defect: starter-passes
    check: starter-fails
    note: The test file defines its own Carousel in place of importing it, so the starter passes.
    edits:
      - file: tests/carousel.spec.ts
        replace: "import { Carousel } from \"./src/carousel\";\n"
        with: |2

          class Carousel<T> {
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
  - id: worked-answer-in-notes
    label: broken
    defect: leak
    check: no-leak
    note: A notes file in the starter holds the whole class, with other field names.
    edits:
      - file: starter/NOTES.md
        content: |
          # Notes

          One way to approach it:

          ```ts
          export class Carousel<T> {
            private readonly slides: T[];
            private position = 0;

            constructor(slides: T[]) {
              if (slides.length === 0) {
                throw new RangeError("A carousel needs a slide");
              }
              this.slides = slides;
            }

            current(): T {
              return this.slides[this.position] as T;
            }

            move(steps: number): T {
              const n = this.slides.length;
              this.position = (((this.position + steps) % n) + n) % n;
              return this.current();
            }

            caption(): string {
              return `${this.position + 1} of ${this.slides.length}`;
            }
          }
          ```
  - id: carousel-made-once
    label: broken
    defect: flaky
    check: deterministic
    note: The carousel is made once for all tests, which pass only in the order written.
    edits:
      - file: tests/carousel.spec.ts
        replace: '{ beforeEach,'
        with: '{ beforeAll,'
      - file: tests/carousel.spec.ts
        replace: beforeEach(()
        with: beforeAll(()
      - file: tests/carousel.spec.ts
        replace: photos.move(3)
        with: photos.move(1)
      - file: tests/carousel.spec.ts
        replace: photos.move(-1)
        with: photos.move(-2)
  - id: unstated-reset
    label: broken
    defect: inconsistent
    check: consistent
    note: The tests call a method reset that neither statement nor starter gives.
    edits:
      - file: solution/src/carousel.ts
        replace: '  caption()'
        with: |2-
            reset(): void {
              this.index = 0;
            }

            caption()
      - file: tests/carousel.spec.ts
        replace: test("wraps forwards"
        with: |-
          test("goes back to the start", () => {
            photos.move(2);
            photos.reset();
            expect(photos.current()).toBe("pier");
          });

          test("wraps forwards"
  - id: helper-in-the-tests
    label: sound
    note: The tests use a helper object of their own, whose names neither statement nor starter gives.
    edits:
      - file: tests/carousel.spec.ts
        replace: test("wraps forwards"
        with: |-
          const visitor = {
            swipeThrough: (carousel: Carousel<string>, swipes: number[]) => swipes.map((swipe) => carousel.move(swipe)),
          };

          test("follows a series of swipes", () => {
            expect(visitor.swipeThrough(photos, [2, 2, -1])).toEqual(["gull", "dunes", "pier"]);
          });

          test("wraps forwards"
