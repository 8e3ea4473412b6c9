import { count } from '@exgen/protocol';
import { defineCheck } from '../check.ts';
import { callMismatches } from './calls.ts';
import { declaredNames } from './declared-names.ts';
import { undocumentedExpectations } from './expectations.ts';
import { fileMismatches } from './files.ts';
import { hiddenNames } from './hidden.ts';
import { link } from './links.ts';
import { toFindings } from './merge.ts';
import { readParts } from './parts.ts';
import { hintMismatches, signatureMismatches } from './signatures.ts';
import { unknownTests } from './statement/tasks.ts';
import { statementNames } from './statement-names.ts';

const MOST_FINDINGS = 20;

/** Do statement, starter, solution and tests agree on what is to be written? Nothing is run. */
export const consistent = defineCheck({
  id: 'consistent',
  summary: 'Statement, starter, solution and tests disagree on a name or type.',
  parts: ['statement'],
  isStatic: true,
  async run({ bundle, showsTests }) {
    const parts = bundle.statement ? await readParts(bundle) : undefined;
    if (!parts) return undefined;
    const links = link(parts);
    const found = toFindings([
      ...declaredNames(parts, links),
      ...statementNames(parts, links),
      ...signatureMismatches(parts, links),
      ...hintMismatches(parts, links),
      ...(await callMismatches(parts)),
      ...(showsTests ? [] : [...hiddenNames(parts, links), ...undocumentedExpectations(parts, links)]),
      ...fileMismatches(parts),
      ...unknownTests(parts.statement.references, parts.tests, parts.oracle),
    ]);
    if (found.length === 0)
      return { status: 'pass', message: 'No mismatch was found in the names, types and parameters of the parts.' };
    const sure = found.filter(({ isSure }) => isSure).length;
    const findings = found
      .slice(0, MOST_FINDINGS)
      .map(({ finding, isSure }) => (isSure ? finding : { ...finding, message: `Perhaps: ${finding.message}` }));
    return sure > 0
      ? { status: 'fail', message: `The parts disagree in ${count(sure, 'place')}.`, findings }
      : { status: 'warn', message: `The parts may disagree in ${count(found.length, 'place')}.`, findings };
  },
});
