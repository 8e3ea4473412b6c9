const SOLUTION = 'export function fare(age) {\n  if (age < 6) return 0;\n  return age < 18 ? 3 : 8;\n}\n';

/** An exercise whose tests lack the ages that are left out. */
export function fares(ages: readonly number[], title = 'Fares'): Record<string, string> {
  const tests = ages.map(
    (age) => `test('${age}', () => expect(fare(${age})).toBe(${age < 6 ? 0 : age < 18 ? 3 : 8}));\n`,
  );
  return {
    'exercise.json': JSON.stringify({ title, language: 'javascript' }),
    'statement.md': `# ${title}\n\nWrite \`fare\`. Children under 6 ride free, those under 18 pay 3, and others pay 8.\n`,
    'starter/fares.js': 'export function fare(age) {\n  // TODO\n}\n',
    'solution/fares.js': SOLUTION,
    'tests/fares.test.js': `import { fare } from './fares.js';\n${tests.join('')}`,
  };
}

/** `strengthen` adds one file to the first, and a pair of files for each test to the second. */
export const COURSE: Record<string, Record<string, string>> = {
  calls: fares([2, 40]),
  io: {
    'exercise.json': JSON.stringify({ title: 'Fares', language: 'c' }),
    'statement.md': '# Fares\n\nRead an age, and print its fare: 0 under 6, 3 under 18, and otherwise 8.\n',
    'solution/main.c':
      '#include <stdio.h>\nint main(void) {\n  int age;\n  scanf("%d", &age);\n  printf("%d\\n", age < 6 ? 0 : age < 18 ? 3 : 8);\n}\n',
    'tests/1.in': '2\n',
    'tests/1.ans': '0\n',
    'tests/2.in': '40\n',
    'tests/2.ans': '8\n',
  },
};

/** What a solver proposes for `fares`. */
export const PROPOSAL = {
  'solution/fares.js': SOLUTION,
  'promises.json': JSON.stringify({
    promises: [
      {
        quote: 'others pay 8',
        stated: true,
        input: ['fare(18)'],
        returns: 8,
        wrong: { replace: '< 18', with: '<= 18' },
      },
    ],
    open: [],
  }),
};
