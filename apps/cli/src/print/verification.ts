import { count, formatProblem, type Problem } from '@exgen/protocol';
import { answer, print } from '@exgen/terminal';
import type { JsonFlag } from '../command.ts';
import { EXIT } from '../exit.ts';

export function concludeVerification<Check extends { ok: boolean; problems: Problem[] }>(
  flags: JsonFlag,
  check: Check,
  subject: string,
  checked: string,
): void {
  answer(flags, check, ({ ok, problems }) => {
    for (const problem of problems) print(formatProblem(problem));
    print(
      ok ? `${subject} is verified: ${checked}.` : `${subject} does not verify: ${count(problems.length, 'problem')}.`,
    );
  });
  if (!check.ok) process.exitCode = EXIT.negative;
}
