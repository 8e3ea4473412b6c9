import type { TestResult } from '../core/suite/framework.ts';

const PANIC =
  /panicked at (?:'(.*)', )?([^\s:]+\.rs):(\d+):\d+(?::\n([\s\S]*?)(?=\nnote: |\nFAILED|\nstack backtrace|$))?/g;
const BEGINS = /^test (\S+)(?: - should panic)? \.\.\. /gm;
const RECORD = /^(ok|ignored|failed)\b.* (\S+)$/gm;

/**
 * The tests that have begun, by name. Their results come from libtest's `log`, and one that it lacks is `unreported`.
 * `output` only explains them.
 */
export function readLibtest(output: string, log: string): TestResult[] {
  const begun = [...output.matchAll(BEGINS)];
  const records = new Map<string, string>();
  // A record is "ok NAME", "ignored: REASON NAME" or "failed: REASON NAME", where a reason may have several lines.
  for (const [, word = '', name = ''] of log.matchAll(RECORD))
    if (records.get(name) !== 'failed') records.set(name, word);
  const results = begun.map(({ 1: id = '', index }, at): TestResult => {
    const word = records.get(id) ?? (log.includes(` ${id}\n`) ? 'failed' : undefined);
    if (word !== 'failed') return { id, status: word === 'ok' ? 'passed' : word ? 'skipped' : 'unreported' };
    const printed = output.slice(index, begun[at + 1]?.index);
    const [, old, file, line, message = old] = [...printed.matchAll(PANIC)].at(-1) ?? [];
    const said = message ?? /^(?:.*\.\.\. )?(Error: .*|note: test did not panic.*)/m.exec(printed)?.[1];
    return { id, status: 'failed', message: said, ...(file && { file, line: Number(line) }) };
  });
  return [...new Map(results.map((result) => [result.id, result])).values()];
}
