label: sound
case:
  brief: A Node.js exercise (CommonJS) on classes and inheritance, about a loyalty card.
  language: javascript
  demands: {uses: [classes, inheritance], min_tests: 6}
overlays:
  - id: tests-share-a-card
    label: broken
    defect: flaky
    check: deterministic
    note: One card serves all tests of StampCard, whose expectations build on the tests before them.
    edits:
      - file: tests/card.spec.js
        replace: beforeEach(
        with: beforeAll(
      - file: tests/card.spec.js
        replace: card.buy(2100);
        with: card.buy(600);
      - file: tests/card.spec.js
        replace: card.buy(4800);
        with: card.buy(2700);
  - id: starter-other-method-name
    label: broken
    defect: inconsistent
    check: consistent
    note: The starter has redeemDrink where the statement, the solution and the tests have redeem.
    edits:
      - file: starter/card.js
        replace: redeem()
        with: redeemDrink()
  - id: gold-bonus-untested
    label: broken
    defect: weak-tests
    check: kills-mutants
    note: The tests of GoldCard never look at its stamps, so its one method can be emptied.
    edits:
      - file: tests/card.spec.js
        replace: |2
            it('earns a bonus from 1000 cents', () => {
              expect(new GoldCard().buy(999)).toBe(3);
              expect(new GoldCard().buy(1000)).toBe(5);
            });

            it('redeems like any card', () => {
              const gold = new GoldCard();
              expect(gold).toBeInstanceOf(StampCard);
              gold.buy(1800);
              expect(gold.redeem()).toBe(true);
            });
          });
        with: |2
            it('is a stamp card', () => {
              expect(new GoldCard()).toBeInstanceOf(StampCard);
            });
          });
  - id: example-forgets-bonus
    label: broken
    defect: wrong-example
    check: examples-hold
    note: The example gives a gold card 4 stamps for 1200 cents; the solution gives 6.
    edits:
      - file: statement.md
        replace: // 6
        with: // 4
  - id: no-inheritance
    label: broken
    defect: off-brief
    check: meets-brief
    note: The brief asks for inheritance, but GoldCard is a class of its own that repeats the code.
    edits:
      - file: statement.md
        replace: '`GoldCard` extends `StampCard`.'
        with: '`GoldCard` has the same three methods as `StampCard`.'
      - file: solution/card.js
        replace: "class GoldCard extends StampCard {\n  stampsFor(cents) {\n    const bonus = cents >= 1000 ? 2 : 0;\n \
          \   return super.stampsFor(cents) + bonus;\n  }\n}\n\n"
        with: "class GoldCard {\n  #stamps = 0;\n\n  stampsFor(cents) {\n    const bonus = cents >= 1000 ? 2 : 0;\n    return\
          \ Math.floor(cents / 300) + bonus;\n  }\n\n  buy(cents) {\n    if (cents < 0) {\n      throw new RangeError('The\
          \ amount must not be negative');\n    }\n    this.#stamps += this.stampsFor(cents);\n    return this.#stamps;\n\
          \  }\n\n  redeem() {\n    if (this.#stamps < 8) {\n      return false;\n    }\n    this.#stamps -= 8;\n    return\
          \ true;\n  }\n}\n\n"
      - file: tests/card.spec.js
        replace: |2
              expect(gold).toBeInstanceOf(StampCard);
              gold.buy(1800);
              expect(gold.redeem()).toBe(true);
        with: |2
              expect(() => gold.buy(-1)).toThrow(RangeError);
              gold.buy(1500);
              expect(gold.redeem()).toBe(false);
              gold.buy(300);
              expect(gold.redeem()).toBe(true);
              expect(gold.buy(0)).toBe(0);
  - id: starter-is-solution
    label: broken
    defect: starter-passes
    check: starter-fails
    note: The starter is a copy of the solution.
    edits:
      - file: starter/card.js
        copy: solution/card.js
  - id: headings-only
    label: broken
    defect: incomplete
    check: complete
    note: The statement has headings and no text.
    edits:
      - file: statement.md
        content: |
          # Stamp card

          ## Task

          ## Requirements

          ## Usage
