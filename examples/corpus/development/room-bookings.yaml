label: sound
case:
  brief: A TypeScript exercise on sorting and merging arrays of typed objects.
  language: typescript
  demands: {uses: [sorting, interfaces], min_tests: 6}
overlays:
  - id: statement-return-type
    label: broken
    defect: inconsistent
    check: consistent
    note: The statement declares that overlaps returns a number; the code returns a boolean.
    edits:
      - file: statement.md
        replace: 'b: Slot): boolean;'
        with: 'b: Slot): number;'
  - id: table-counts-twice
    label: broken
    defect: wrong-example
    check: examples-hold
    note: The table counts the overlap twice and gives 75 busy minutes in place of 60.
    edits:
      - file: statement.md
        replace: '| `60` |'
        with: '| `75` |'
  - id: happy-path-only
    label: broken
    defect: weak-tests
    check: kills-mutants
    note: 'Each function is tested with the simplest inputs alone: nothing is ever sorted or merged, and overlaps is never
      false.'
    edits:
      - file: tests/test/bookings.test.ts
        replace: |
          describe('overlaps', () => {
            it('sees a shared minute', () => {
              expect(overlaps(slot(0, 31), slot(30, 60))).toBe(true);
              expect(overlaps(slot(10, 20), slot(0, 60))).toBe(true);
            });

            it('lets slots touch', () => {
              expect(overlaps(slot(0, 30), slot(30, 60))).toBe(false);
              expect(overlaps(slot(30, 60), slot(0, 30))).toBe(false);
            });
          });

          describe('merge', () => {
            it('sorts slots that stay apart', () => {
              expect(merge([slot(100, 120), slot(9, 20), slot(21, 30)])).toEqual([slot(9, 20), slot(21, 30), slot(100, 120)]);
            });

            it('joins slots that touch, overlap or lie inside another', () => {
              const slots = [slot(0, 5), slot(10, 30), slot(30, 60), slot(50, 90), slot(55, 70)];
              expect(merge(slots)).toEqual([slot(0, 5), slot(10, 90)]);
            });

            it('leaves its argument alone', () => {
              const slots = [slot(20, 60), slot(0, 30)];
              merge(slots);
              expect(slots).toEqual([slot(20, 60), slot(0, 30)]);
            });
          });

          describe('busyMinutes', () => {
            it('counts each minute once', () => {
              expect(busyMinutes([slot(10, 45), slot(30, 60), slot(100, 105)])).toBe(55);
            });

            it('is zero without bookings', () => {
              expect(busyMinutes([])).toBe(0);
            });
          });
        with: |
          describe.each([30, 60])('a slot of %i minutes', (end) => {
            it('overlaps itself', () => {
              expect(overlaps(slot(0, end), slot(0, end))).toBe(true);
            });

            it('is kept by merge', () => {
              expect(merge([slot(0, end)])).toHaveLength(1);
            });

            it('keeps the room busy', () => {
              expect(busyMinutes([slot(0, end)])).toBeGreaterThan(0);
            });
          });
  - id: solution-after-throw
    label: broken
    defect: leak
    check: no-leak
    note: The starter keeps the whole solution as dead code behind a throw in each function.
    edits:
      - file: starter/src/bookings.ts
        content: |
          import type { Slot } from './slot';

          export function overlaps(a: Slot, b: Slot): boolean {
            throw new Error('Not implemented');
            return a.start < b.end && b.start < a.end;
          }

          export function merge(slots: Slot[]): Slot[] {
            throw new Error('Not implemented');
            const merged: Slot[] = [];
            for (const slot of [...slots].sort((a, b) => a.start - b.start)) {
              const last = merged.at(-1);
              if (last && slot.start <= last.end) {
                last.end = Math.max(last.end, slot.end);
              } else {
                merged.push({ ...slot });
              }
            }
            return merged;
          }

          export function busyMinutes(slots: Slot[]): number {
            throw new Error('Not implemented');
            return merge(slots).reduce((sum, slot) => sum + slot.end - slot.start, 0);
          }
  - id: one-function-given
    label: sound
    note: overlaps is given in the starter as a worked example, and the statement says so.
    edits:
      - file: starter/src/bookings.ts
        replace: |-
          boolean {
            throw new Error('Not implemented');
        with: |-
          boolean {
            return a.start < b.end && b.start < a.end;
      - file: statement.md
        replace: 'Implement these functions in `src/bookings.ts`:'
        with: |-
          Of these functions in `src/bookings.ts`, the first is
          given as an example. Implement the other two.
