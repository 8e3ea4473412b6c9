import { join } from 'node:path';
import type { TestResult } from '../core/suite/framework.ts';

export const FRAME = /^\t(\S+\.go):(\d+)/gm;
/** What a test prints may stand before these, on the same line. */
const BEGINS = /=== (RUN|CONT|NAME) +(\S+)$/;
const ENDS = /--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$/;
const LOGGED = /^ {4,}([\w.-]+\.go):(\d+): ?(.*)/;
const STATUSES = { PASS: 'passed', FAIL: 'failed', SKIP: 'skipped' } as const;
const GRAVITY: TestResult['status'][] = ['unreported', 'skipped', 'passed', 'failed'];

/**
 * The results in the output of `-test.v`, by name. One that has begun and not ended is `unreported`. A test that has
 * subtests is listed only if it fails by itself. `folder` is the package's.
 */
export function readVerbose(output: string, folder: string): TestResult[] {
  const tests = new Map<string, TestResult>();
  let current: TestResult | undefined;
  for (const line of output.split('\n')) {
    const [begins, ends, logged] = [BEGINS.exec(line), ENDS.exec(line), LOGGED.exec(line)];
    if (begins?.[2]) current = tests.getOrInsert(begins[2], { id: begins[2], status: 'unreported' });
    else if (ends) {
      current = tests.get(ends[2] ?? '');
      const status = STATUSES[ends[1] as keyof typeof STATUSES];
      if (current && GRAVITY.indexOf(status) > GRAVITY.indexOf(current.status)) current.status = status;
    } else if (current && logged && !current.file)
      Object.assign(current, { file: join(folder, logged[1] ?? ''), line: Number(logged[2]), message: logged[3] });
    // The rest of a message, or what an example got and wanted.
    else if (
      current &&
      (/^ {4}/.test(line) ? current.file : current.id.startsWith('Example') && !/^(PASS|FAIL)$/.test(line))
    )
      current.message = `${current.message ?? ''}\n${line.trim()}`.slice(0, 2000);
  }
  const children = Map.groupBy(tests.values().flatMap(withParents), ([parent]) => parent);
  return [...tests.values()]
    .filter(({ id, status }) => {
      const below = children.get(id)?.map(([, test]) => test.status) ?? [];
      return below.length === 0 || (status !== 'passed' && !below.includes(status));
    })
    .map((test) => (test.status === 'passed' ? { id: test.id, status: test.status } : test));
}

function withParents(test: TestResult): [parent: string, test: TestResult][] {
  return [...test.id.matchAll(/\//g)].map(({ index }) => [test.id.slice(0, index), test]);
}

/** The message of a panic, and its innermost line among `files`. */
export function readPanic(
  stderr: string,
  work: string,
  files: ReadonlyMap<string, unknown>,
): Omit<TestResult, 'id' | 'status'> | undefined {
  const message = /^panic: .*/m.exec(stderr)?.[0].replace(/ \[recovered.*/, '');
  const frame = [...stderr.replaceAll(`${work}/`, '').matchAll(FRAME)].find(([, path = '']) => files.has(path));
  return message ? { message, ...(frame && { file: frame[1], line: Number(frame[2]) }) } : undefined;
}
