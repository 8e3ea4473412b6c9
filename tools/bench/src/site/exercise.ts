import type { Check } from '@exgen/protocol';

const FUNCTIONS = [1, 2, 3];
const PASSING =
  'complete solution-passes starter-fails no-leak deterministic accepts-rewrites examples-hold consistent';

/** An exercise of about 100 lines. No file of it equals that of another number, so no work on one can be reused. */
export function syntheticExercise(n: number): Record<string, string> {
  const each = (write: (name: string, k: number) => string): string =>
    FUNCTIONS.map((k) => write(`fee_${n}_${k}`, k)).join('\n\n');
  const task = (name: string, k: number): string =>
    `## ${k}. \`${name}(minutes)\`\n\nReturn the fee in **cents**.\n\n- The first ${k * 5} minutes are free.\n` +
    `- Each started hour costs ${n + k}.\n\n\`\`\`python\n>>> ${name}(60)\n${n + k}\n\`\`\``;
  const solve = (name: string, k: number): string =>
    `def ${name}(minutes):\n    if minutes < 0:\n        raise ValueError("minutes must not be negative")\n` +
    `    if minutes <= ${k * 5}:\n        return 0\n    return (minutes + 59) // 60 * ${n + k}\n`;
  const test = (name: string, k: number): string =>
    `def test_${name}():\n    assert ${name}(0) == 0\n    assert ${name}(60) == ${n + k}\n` +
    `    with pytest.raises(ValueError):\n        ${name}(-1)\n`;
  return {
    'exercise.json': JSON.stringify({ title: `Fees ${n}`, language: 'python' }),
    'statement.md': `# Fees ${n}\n\nComplete the functions in \`fees.py\`.\n\n${each(task)}\n`,
    'starter/fees.py': each((name) => `def ${name}(minutes):\n    """Return the fee in cents."""\n    pass\n`),
    'solution/fees.py': each(solve),
    'tests/test_fees.py': `import pytest\n\nfrom fees import *\n\n\n${each(test)}`,
  };
}

/** As many checks as the built-in evaluator gives, and for a rejection three mutants that survive. */
export function syntheticChecks(isAccepted: boolean): Check[] {
  const survivors = FUNCTIONS.map((k) => ({
    message: 'Every test still passes after this change.',
    file: 'solution/fees.py',
    line: 8 * k - 4,
    category: 'boundary',
    diff: `@@ -${8 * k - 4} +${8 * k - 4} @@\n-    if minutes <= ${k * 5}:\n+    if minutes < ${k * 5}:`,
  }));
  const message = 'This check is synthetic, with a message of the usual length.';
  return [
    ...PASSING.split(' ').map((id): Check => ({ id, status: 'pass', message, findings: [] })),
    { id: 'kills-mutants', status: isAccepted ? 'pass' : 'fail', message, findings: isAccepted ? [] : survivors },
  ];
}
