import { tree } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { readAssignment } from './assignment.ts';

test("a statement that names one type's method does not demand its namesake in another", async () => {
  const methods = (body, ...names) =>
    `package p\n${names.map(([type, name]) => `func (x *${type}) ${name}() *Node { ${body} }\n`).join('')}`;
  const given = [
    ['List', 'First'],
    ['Node', 'Next'],
  ];
  const { functions } = await readAssignment({
    settings: { language: 'go' },
    statement: 'Write `First()`, `Next()` and `Last()`.',
    starter: tree({ 'p.go': methods('panic("")', ...given) }),
    solution: tree({ 'p.go': methods('return x.a.b.c', ...given, ['Node', 'First'], ['List', 'Last']) }),
    tests: tree({ 'p_test.go': 'First' }),
  });
  expect(functions.map(({ role }) => role)).toEqual(['demanded', 'demanded', 'chosen', 'demanded']);
});
