import { expect, test } from 'vitest';
import { judgeBy } from '../fixtures/judge.ts';

const python = (statement, body, assertion) => ({
  'exercise.json': JSON.stringify({ title: 'Seats', language: 'python' }),
  'statement.md': statement,
  'starter/seats.py': 'def free(taken):\n    pass\n',
  'solution/seats.py': `def free(taken):\n    ${body}\n`,
  'tests/test_seats.py': `import pytest\nfrom seats import free\n\ndef test_free():\n    ${assertion}\n`,
});
const FREE = 'Write `free(taken)`, which returns the seats from 1 to 3 that are not taken.';
const RAISE = 'raise ValueError(f"no such seat: {taken[0]}")';
const raises = (match) => `with pytest.raises(ValueError${match ? `, match="${match}"` : ''}):\n        free([9])`;
const [SORTED, PLAIN] = ['return sorted({1, 2, 3} - set(taken))', 'return [n for n in (1, 2, 3) if n not in taken]'];
const LIST = 'assert free([2]) == [1, 3]';
const FULL = ['return "sold out"', 'assert free([1, 2, 3]) == "sold out"'];

test.concurrent.for([
  ['an untold message', 'fail', 'It raises `ValueError` for a bad seat.', RAISE, raises('no such seat')],
  ['a value in the message', 'fail', 'It raises `ValueError` for a bad seat.', RAISE, raises('9')],
  ['a message that is not tested', 'pass', 'It raises `ValueError` for a bad seat.', RAISE, raises()],
  ['the told part of a message', 'pass', 'It raises `ValueError`, naming the seat.', RAISE, raises('seat: 9')],
  ['an untold type', 'fail', 'It raises an error for a bad seat.', RAISE, raises()],
  ['an untold text', 'fail', '', ...FULL],
  ['an untold order', 'fail', '', SORTED, LIST],
  ['an order that is said to be free', 'fail', 'Return them in any order.', PLAIN, LIST],
  ['an order that is not tested', 'pass', '', SORTED, 'assert set(free([2])) == {1, 3}'],
])('%s: %s', async ([, status, more, body, assertion]) => {
  expect((await judgeBy('accepts-alternatives', python(`${FREE} ${more}`, body, assertion))).status).toBe(status);
});

test.concurrent.for([
  ['a message', 'It raises `ValueError("no such seat: 9")`.', RAISE, raises('no such seat: 9')],
  ['a text', 'If there is none, it returns Sold out.', ...FULL],
  ['an order', 'The lowest comes first.', SORTED, LIST],
  ['the order of the input', 'The taken ones are given in any order.', PLAIN, LIST],
])('what is told is left as it is: %s', async ([, more, body, assertion]) => {
  expect((await judgeBy('accepts-alternatives', python(`${FREE} ${more}`, body, assertion))).id).toBeUndefined();
});

test('a statement that leaves the functions to the tests only warns', async () => {
  expect((await judgeBy('accepts-alternatives', python('Find the free seats.', SORTED, LIST))).status).toBe('warn');
});

test.concurrent.for([
  [
    'javascript',
    'seats.js',
    (body) => `export function free(seats) {\n${body}\n}\n`,
    "if (!seats) throw new RangeError('no list at ' + 'all');\nseats.sort();\nreturn seats;",
    'seats.test.js',
    `import { free } from './seats';
test('list', () => expect(free([2, 1])).toEqual([1, 2]));
test('message', () => expect(() => free()).toThrow('no list'));
test('type', () => expect(() => free()).toThrow(RangeError));`,
  ],
  [
    'java',
    'Seats.java',
    (body) => `import java.util.*;\nclass Seats {\nstatic List<Integer> free(List<Integer> seats) {\n${body}\n}\n}\n`,
    'if (seats == null) throw new IllegalStateException(String.format("no %s", "list"));\nreturn seats.stream().sorted().toList();',
    'SeatsTest.java',
    `import static org.junit.jupiter.api.Assertions.*;
import java.util.List;
class SeatsTest {
  @org.junit.jupiter.api.Test void list() { assertEquals(List.of(1, 2), Seats.free(List.of(2, 1))); }
  @org.junit.jupiter.api.Test void error() {
    assertEquals("no list", assertThrows(IllegalStateException.class, () -> Seats.free(null)).getMessage());
  }
}`,
  ],
])('each kind is shown by a diff and a test in %s', async ([language, file, around, body, testFile, tests]) => {
  const { status, findings } = await judgeBy('accepts-alternatives', {
    'exercise.json': JSON.stringify({ title: 'Seats', language }),
    'statement.md': 'Write `free(seats)`, which returns the seats.',
    [`starter/${file}`]: around('return null;'),
    [`solution/${file}`]: around(body),
    [`tests/${testFile}`]: tests,
  });
  expect(status).toBe('fail');
  expect(findings.map(({ category, diff, file }) => (diff ? category : file))).toEqual(
    ['error-message', 'error-type', 'order'].flatMap((kind) => [kind, `tests/${testFile}`]),
  );
});
