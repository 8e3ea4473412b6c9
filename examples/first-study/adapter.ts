// exgen starts this program once for each try, with a JSON request on stdin, and reads a JSON response from stdout.
// Write logs to stderr. To benchmark your own system, call it from `generate`.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

interface Request {
  case: { id: string; title?: string; brief: string; language?: string };
  seed: number;
  /** Whatever benchmark.yaml gives this system. */
  parameters: { tests?: number };
  output_dir: string;
}

/** Gives the files of an exercise by their paths, or nothing to abstain. This one knows three exercises by heart. */
async function generate({
  case: { id, title = id },
  parameters,
}: Request): Promise<Record<string, string> | undefined> {
  const known: Record<string, { task: string; start: string; step: string; answers: number[] }> = {
    sum: { task: 'the sum of the numbers', start: '0', step: 'result += number', answers: [7, 15, -7] },
    largest: {
      task: 'the largest number',
      start: '-Infinity',
      step: 'if (number > result) result = number',
      answers: [7, 9, -3],
    },
    evens: {
      task: 'how many numbers are even',
      start: '0',
      step: 'if (number % 2 === 0) result += 1',
      answers: [0, 2, 1],
    },
  };
  const recipe = known[id];
  if (!recipe) return undefined;
  const tests = ['[7]', '[2, 9, 4]', '[-3, -4]'].map(
    (list, index) => `test('${list}', () => expect(${id}(${list})).toBe(${recipe.answers[index]}));\n`,
  );
  return {
    'statement.md': `# ${title}\n\nWrite \`${id}(numbers)\` in \`${id}.js\`. For a list that is not empty, it returns ${recipe.task}.\n`,
    'exercise.json': JSON.stringify({ title, language: 'javascript' }),
    [`starter/${id}.js`]: `export function ${id}(numbers) {\n  throw new Error('Not implemented');\n}\n`,
    [`solution/${id}.js`]: `export function ${id}(numbers) {\n  let result = ${recipe.start};\n  for (const number of numbers) ${recipe.step};\n  return result;\n}\n`,
    [`tests/${id}.test.js`]: `import { ${id} } from './${id}.js';\n\n${tests.slice(0, parameters.tests).join('')}`,
  };
}

const request: Request = JSON.parse(readFileSync(0, 'utf8'));
const files = await generate(request);
for (const [path, text] of Object.entries(files ?? {})) {
  mkdirSync(dirname(join(request.output_dir, path)), { recursive: true });
  writeFileSync(join(request.output_dir, path), text);
}

// The other statuses: "failed" when your system did, and "infrastructure_error" when something that it needs is down.
// To have usage counted, add: usage: { model_calls, input_tokens, output_tokens, cost }.
console.log(JSON.stringify({ status: files ? 'completed' : 'abstained' }));
