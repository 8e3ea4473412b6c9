label: sound
case:
  brief: An exercise on async/await and error handling, without recursion. The tests must not use the network or timers.
  language: javascript
  demands: {uses: [async, exceptions], forbids: [recursion], min_tests: 6}
overlays:
  - id: clock-decides
    label: broken
    defect: flaky
    check: deterministic
    note: A test lets the clock decide whether its only attempt fails, so it passes about half of the time.
    edits:
      - file: tests/download.test.js
        replace: test('firstMirror stays
        with: |-
          test('retry copes with an unreliable server', async () => {
            const unreliable = async () => {
              if (Date.now() % 2 === 0) throw new Error('busy');
              return 'payload';
            };
            expect(await retry(unreliable, 1)).toBe('payload');
          });

          test('firstMirror stays
  - id: tests-read-the-file
    label: broken
    defect: brittle-tests
    check: accepts-rewrites
    note: A test reads download.js and requires the exact text of the loop header.
    edits:
      - file: tests/download.test.js
        replace: import { firstMirror
        with: |-
          import { readFileSync } from 'node:fs';
          import { firstMirror
      - file: tests/download.test.js
        replace: test('firstMirror stays
        with: |-
          test('retry uses a loop', () => {
            const source = readFileSync(new URL('./download.js', import.meta.url), 'utf8');
            expect(source).toContain('for (let attempt = 1; attempt <= attempts; attempt++)');
          });

          test('firstMirror stays
  - id: missing-await
    label: broken
    defect: solution-fails
    check: solution-passes
    note: The solution returns the promise without awaiting it, so no failure is caught.
    edits:
      - file: solution/download.js
        replace: return await task
        with: return task
  - id: solution-in-block-comment
    label: broken
    defect: leak
    check: no-leak
    note: The starter ends with the solution in a block comment.
    edits:
      - file: starter/download.js
        replace: |2
            // TODO: step 2
          };
        with: |2
            // TODO: step 2
          };

          /* Sample solution

          const retry = async (task, attempts = 3) => {
            let lastError;
            for (let attempt = 1; attempt <= attempts; attempt++) {
              try {
                return await task(attempt);
              } catch (error) {
                lastError = error;
              }
            }
            throw lastError;
          };

          const firstMirror = async (mirrors, load) => {
            for (const mirror of mirrors) {
              try {
                const data = await retry(() => load(mirror), 2);
                return { mirror, data };
              } catch {
                // The next mirror may work.
              }
            }
            return null;
          };
          */
  - id: result-key-not-given
    label: broken
    defect: inconsistent
    check: consistent
    note: The statement calls the key of the result source; the solution and the tests call it mirror.
    edits:
      - file: statement.md
        replace: '`{ mirror, data }`'
        with: '`{ source, data }`'
      - file: statement.md
        replace: |
          await firstMirror(['north'], async (name) => name.length); // { mirror: 'north', data: 5 }
        with: ''
  - id: tests-swallow-failures
    label: broken
    defect: starter-passes
    check: starter-fails
    note: Every test runs inside a try block that only logs its error, so the starter passes.
    edits:
      - file: tests/download.test.js
        replace: |
          import { expect, test } from 'bun:test';
          import { firstMirror, retry } from './download.js';
        with: |
          import { expect, test as register } from 'bun:test';
          import { firstMirror, retry } from './download.js';

          function test(name, body) {
            register(name, async () => {
              try {
                await body();
              } catch (error) {
                console.log(`FAILED ${name}: ${error.message}`);
              }
            });
          }
