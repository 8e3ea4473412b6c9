import { expect, test } from 'vitest';
import { compare } from './fixtures/compare.ts';

const [TEXT, STARTER, HEADER, TESTS] = ['statement.md', 'starter/kiln.c', 'starter/kiln.h', 'tests/test_kiln.c'];
const DECLARED = `#ifndef KILN_H
#define KILN_H
typedef struct { int degrees; char *label; } firing_t;
const firing_t *hottest(const firing_t *firings, size_t count);
#endif
`;

const KILN = {
  [TEXT]:
    '# Kiln\n\nImplement this function:\n\n```c\nconst firing_t *hottest(const firing_t firings[], size_t count);\n```\n',
  [HEADER]: DECLARED,
  [STARTER]: '#include "kiln.h"\nconst firing_t *hottest(const firing_t *firings, size_t count) { return 0; }\n',
  'solution/kiln.h': DECLARED,
  'solution/kiln.c': `#include "kiln.h"
#define MAX_HEAT 1300
static int best = 0;
int cools(void) { return 1; }
const firing_t *hottest(const firing_t *all, size_t n) { return all + best; }
`,
  [TESTS]: `#include "kiln.h"
int main(void) {
  firing_t firings[] = {{.degrees = 900}};
  int best = hottest(firings, 1)->degrees;
  return best != 900;
}
`,
};

test.for([
  ['pass', 'as it is', {}],
  ['pass', 'a signature in prose', { [TEXT]: 'Write `firing_t* hottest(const firing_t *firings, size_t count)`.' }],
  ['pass', 'types without names', { [TEXT]: 'Write `hottest(const firing_t *, size_t)`.' }],
  [
    'pass',
    "a field of the tests' own",
    {
      'solution/more.c': 'struct node { int heat; };',
      [TESTS]: ['int best', 'union { int heat; } u; u.heat = 1; int best'],
    },
  ],
  ['fail name', 'the statement', { [TEXT]: ['hottest', 'find_peak'] }],
  ['fail name', 'a field', { [HEADER]: ['degrees', 'celsius'] }],
  ['fail return-type', 'a value for a pointer', { [TEXT]: ['*hottest', 'hottest'] }],
  ['fail attribute-type', 'a field', { [HEADER]: ['int degrees', 'double degrees'] }],
  ['fail method-parameters', 'the stub against its own header', { [STARTER]: [', size_t count', ''] }],
  [
    'fail method-parameters',
    "the tests' prototype",
    { [TESTS]: ['int main', 'firing_t *hottest(firing_t *);\nint main'] },
  ],
  ['fail visibility', 'a static stub', { [STARTER]: ['const firing_t *hottest', 'static const firing_t *hottest'] }],
  ['fail hidden-name', 'a function', { [TESTS]: ['!= 900', '!= cools()'] }],
  ['fail hidden-name', 'a macro', { [TESTS]: ['!= 900', '> MAX_HEAT'] }],
])('%s: %s', async ([summary, , edits]) => {
  expect(await compare(KILN, edits)).toMatchObject({ summary });
});
