label: sound
case:
  brief: A short JavaScript exercise on parsing strings with a regular expression and formatting numbers, about a playlist.
  language: javascript
  demands: {uses: [regex], min_tests: 6}
overlays:
  - id: sum-without-carry
    label: broken
    defect: wrong-example
    check: examples-hold
    note: The example adds 2:45 and 1:30 to 3:75, but the solution gives 4:15.
    edits:
      - file: statement.md
        replace: '''4:15'''
        with: '''3:75'''
  - id: solution-in-statement
    label: broken
    defect: leak
    check: no-leak
    note: The statement ends with the whole solution in a collapsed section.
    edits:
      - file: statement.md
        replace: |
          '4:15'
          ```
        with: |
          '4:15'
          ```

          <details>
          <summary>Need help?</summary>

          ```js
          export function parseLength(text) {
            const match = /^(\d+):([0-5]\d)$/.exec(text);
            if (match === null) {
              return null;
            }
            return Number(match[1]) * 60 + Number(match[2]);
          }

          export function formatLength(seconds) {
            const minutes = Math.floor(seconds / 60);
            const rest = String(seconds % 60).padStart(2, '0');
            return `${minutes}:${rest}`;
          }

          export function totalLength(lengths) {
            let total = 0;
            for (const length of lengths) {
              total += parseLength(length) ?? 0;
            }
            return formatLength(total);
          }
          ```

          </details>
  - id: no-regex
    label: broken
    defect: off-brief
    check: meets-brief
    note: The brief demands a regular expression, but the exercise is solved with split and never mentions one.
    edits:
      - file: statement.md
        replace: ' Use a regular expression.'
        with: ''
      - file: solution/tracks.js
        replace: "  const match = /^(\\d+):([0-5]\\d)$/.exec(text);\n  if (match === null) {\n    return null;\n  }\n  return\
          \ Number(match[1]) * 60 + Number(match[2]);\n}\n\n"
        with: "  const parts = text.split(':');\n  if (parts.length !== 2 || parts[0] === '' || parts[1].length !== 2) {\n\
          \    return null;\n  }\n  const digitsOnly = [...parts.join('')].every((char) => '0123456789'.includes(char));\n\
          \  if (!digitsOnly || Number(parts[1]) > 59) {\n    return null;\n  }\n  return Number(parts[0]) * 60 + Number(parts[1]);\n\
          }\n\n"
      - file: tests/tracks.test.js
        replace: '''3:071'', '''''
        with: '''3:071'', ''307'', ''1:02:03'', '''''
  - id: total-only-defined
    label: broken
    defect: weak-tests
    check: kills-mutants
    note: The only test of totalLength checks that it is a function.
    edits:
      - file: tests/tracks.test.js
        replace: |2
            test('adds tracks', () => {
              expect(totalLength(['2:45', '1:30', '0:50'])).toBe('5:05');
            });

            test('skips invalid entries', () => {
              expect(totalLength(['live', '1:30'])).toBe('1:30');
            });

            test('gives zero for an empty playlist', () => {
              expect(totalLength([])).toBe('0:00');
            });
          });
        with: |2
            test('is exported', () => {
              expect(typeof totalLength).toBe('function');
            });
          });
  - id: tests-local-name
    label: broken
    defect: brittle-tests
    check: accepts-rewrites
    note: A test reads the text of formatLength and requires a local variable named minutes.
    edits:
      - file: tests/tracks.test.js
        replace: '  test(''has no hours'''
        with: |2-
            test('works out the minutes first', () => {
              expect(formatLength.toString()).toMatch(/\bminutes\s*=/);
            });

            test('has no hours'
  - id: test-expects-hours
    label: broken
    defect: solution-fails
    check: solution-passes
    note: One test expects hours, which neither the statement nor the solution has.
    edits:
      - file: tests/tracks.test.js
        replace: test('has no hours'
        with: test('formats long tracks'
      - file: tests/tracks.test.js
        replace: '''62:05'''
        with: '''1:02:05'''
