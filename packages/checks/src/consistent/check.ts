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

// A finding is certain, and fails the check, when:
// - the solution lacks a member that a diagram or `test.json` declares, or a name given in place of one that the tests need;
// - two types are unrelated (related ones warn, and only in a diagram or `test.json`);
// - the starter's signature differs, and the tests' calls notice or the statement or `test.json` sides with the solution;
// - the tests need a name that is not given (one given only in prose or in another letter case warns);
// - they need a library's exception or a result's key that is not given, though the statement gives signatures.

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
