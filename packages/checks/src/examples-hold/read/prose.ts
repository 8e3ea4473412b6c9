import { type Block, sentencesIn, spansIn } from '../../statement/blocks.ts';
import type { Example } from '../example.ts';
import { leadingValue } from '../values/value.ts';
import { isAboutOtherProgram, isMarked, readClaim } from './claims.ts';
import { readCode } from './code.ts';

const CALL = /^(?:new |await )?[\w.]+\(/;
/** The call opens a clause. In "the length of `f(1)` is 3" or "if `f(1)` returns 3", nothing is claimed of it. */
const CLAUSE_START = /(?:^|[(:;]|[`\d"\]],|\b(?:example|instance|e\.g\.|and|but|so|calling|the call),?)\s*$/i;
const NEXT_CALL = /(?:,? (?:and|but)|[,;]) (?=`[\w. ]+\()/;

/** Clauses of the form "`f(1)` returns `2`", and lines and spans that are an example as they stand: `f(1) -> 2`. */
export function proseExamples(block: Block, lineComment: string): Example[] {
  return sentencesIn(block)
    .filter(({ text }) => !isAboutOtherProgram(text))
    .flatMap((sentence) =>
      CALL.test(sentence.text) ? { ...sentence, code: sentence.text, before: '', after: '' } : spansIn(sentence),
    )
    .filter(({ code, before }) => CALL.test(code) && CLAUSE_START.test(before))
    .map(({ code, line, after }) => {
      const claim = isMarked(after) ? readClaim(after.split(NEXT_CALL)[0] ?? '') : undefined;
      // "`f(1)` is 3" and "`f(1)` is the first" begin alike.
      const hasResult = claim && (claim.form === 'exact' || claim.kind === 'error' || leadingValue(claim.text));
      return { entries: hasResult ? [{ line, code, claim }] : readCode(code, line, lineComment), origin: 'prose' };
    });
}
