import { type Block, withoutBackticks } from '../../statement/blocks.ts';
import { callsSolution, type Example, type Snippet, type Solution } from '../example.ts';
import { wholeValue } from '../values/value.ts';
import { exactClaim, isAboutOtherProgram, isCalledExample, readClaim } from './claims.ts';
import { hasPrompts, readCode } from './code.ts';
import { type InferCall, readArguments } from './inferred.ts';
import { blockRole, type LabelledPair, labelledPairs } from './labelled.ts';
import { proseExamples } from './prose.ts';
import { tableExamples } from './tables.ts';

const TEXT_TAG = /^(?:text|txt|plain(?:text)?|output|stdout|console|json|)$/;
const OTHER_TAG = /^(?:bash|sh|shell|diff|xml|html|ya?ml|sql|plantuml|mermaid|latex|math)$/;
const LONGEST_LEAD = 120;

/** Every example of calling the solution, in the order of the statement. */
export function readExamples(blocks: readonly Block[], solution: Solution, infer: InferCall): Example[] {
  const pairs = labelledPairs(blocks)
    .map((pair) => ({ pair, examples: pairExamples(pair, solution, infer) }))
    .filter(({ examples }) => examples.length > 0);
  const paired = new Set(pairs.flatMap(({ pair }) => [pair.input.block, pair.output.block]));
  return blocks.flatMap((block, index): Example[] => {
    if (isAboutOtherProgram(block.lead, block.headings.at(-1))) return [];
    if (paired.has(block)) return pairs.flatMap(({ pair, examples }) => (pair.input.block === block ? examples : []));
    if (block.kind === 'table') return tableExamples(block, solution, infer);
    if (block.kind !== 'code') return proseExamples(block, solution.lineComment);
    if (OTHER_TAG.test(block.tag) && !block.text.includes('>>>')) return [];
    const entries = readCode(block.text, block.line, solution.lineComment);
    const output = hasPrompts(block.text) ? [] : outputAfter(blocks.slice(index + 1, index + 3), solution);
    return [{ entries: [...entries, ...output], origin: 'code' }];
  });
}

/** The block that shows the output of a code block. It follows at once, or after a few words such as "prints". */
function outputAfter([next, afterNext]: Block[], solution: Solution): Snippet[] {
  const block = next?.kind === 'code' ? next : afterNext;
  const lead = block === next ? '' : (next?.text ?? '');
  if (block?.kind !== 'code' || hasPrompts(block.text) || lead.length > LONGEST_LEAD) return [];
  if (callsSolution(`${lead} ${block.text}`, solution) || isAboutOtherProgram(lead)) return [];
  // "Run the tests to see the output:" leads to a command.
  if (/^(?:bash|sh|shell)$/.test(block.tag) && /^\W*(?:\w+,? )?run\b/i.test(lead)) return [];
  const isLabelled = blockRole({ ...block, lead }) === 'output';
  if (!isLabelled && !(block === next && TEXT_TAG.test(block.tag))) return [];
  const claim = exactClaim(block.text.replace(/^(?:expected )?output:\s*/i, ''), 'output');
  return [{ line: block.line, code: '', claim: { ...claim, form: isLabelled ? 'exact' : 'bare' } }];
}

/** "Input: `f(1)`" or "Input: `n = 1`", and then "Output: `2`". */
function pairExamples({ input, output }: LabelledPair, solution: Solution, infer: InferCall): Example[] {
  const verb = /raises|throws/i.exec(output.label)?.[0];
  const said = output.isCode && !verb ? exactClaim(output.text) : readClaim(`${verb ?? '=>'} ${output.text}`);
  if (!said) return [];
  const claim = { ...said, isReturned: false };
  const code = withoutBackticks(input.text.trim());
  if (callsSolution(code, solution)) {
    const last: Snippet = {
      line: output.line,
      code: '',
      claim: claim.kind === 'error' ? claim : { ...claim, kind: 'output' },
    };
    return [{ entries: [...readCode(code, input.line, solution.lineComment), last], origin: 'code' }];
  }
  const given = readArguments(input.text);
  // Outside of an example, words without quotes are a description: "Input: a list of numbers".
  const isText = isCalledExample(input.block, input.label) && /^[a-z][^\d`,\n]*$/i.test(code);
  return isText || given.every(({ text }) => wholeValue(text)) ? infer(given, claim, output.line, input.block) : [];
}
