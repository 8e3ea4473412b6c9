import { count } from '@exgen/protocol';
import type { ExerciseCheck } from '../subject.ts';
import { callMismatches } from './calls.ts';
import { hiddenNames } from './hidden.ts';
import { link } from './links.ts';
import { toFindings } from './merge.ts';
import { nameMismatches } from './names.ts';
import { readParts } from './parts.ts';
import { signatureMismatches } from './signatures.ts';
import { unknownTests } from './statement/tasks.ts';

const MOST_FINDINGS = 20;

/** Do statement, starter, solution and tests agree on what is to be written? Nothing is run. */
export const consistent: ExerciseCheck = {
  id: 'consistent',
  async run({ bundle }) {
    const parts = bundle.statement ? await readParts(bundle) : undefined;
    if (!parts) return undefined;
    const links = link(parts);
    const found = toFindings([
      ...nameMismatches(parts, links),
      ...signatureMismatches(parts, links),
      ...(await callMismatches(parts)),
      ...hiddenNames(parts, links),
      ...unknownTests(parts.statement.references, parts.tests, parts.oracle),
    ]);
    if (found.length === 0) return { status: 'pass', message: 'Statement, starter, solution and tests agree.' };
    const sure = found.filter(({ isSure }) => isSure).length;
    const findings = found
      .slice(0, MOST_FINDINGS)
      .map(({ finding, isSure }) => (isSure ? finding : { ...finding, message: `Perhaps: ${finding.message}` }));
    return sure > 0
      ? { status: 'fail', message: `The parts disagree in ${count(sure, 'place')}.`, findings }
      : { status: 'warn', message: `The parts may disagree in ${count(found.length, 'place')}.`, findings };
  },
};
