import { type Claim, type Example, type Solution, weakest } from '../example.ts';
import { wholeValue } from '../values/value.ts';
import { entriesOf, hasPrompts } from './blocks.ts';
import { claimOf, exactClaim, speaksOfExamples, trustUnder } from './claims.ts';
import { argumentsIn, type Infer } from './inferred.ts';
import { labelledPairs, type Pair, roleOfBlock } from './labelled.ts';
import { type Piece, unspan } from './pieces.ts';
import { proseExamples } from './prose.ts';
import { tableExamples } from './tables.ts';
import { unnamedExamples } from './unnamed.ts';

const NOT_CODE = /^(?:text|txt|plain(?:text)?|output|stdout|console|none|json|)$/;
const FOREIGN = /^(?:bash|sh|shell|zsh|diff|xml|html|ya?ml|toml|sql|plantuml|mermaid|latex|math|make(?:file)?)$/;

/** Every example of calling the solution, in the order of the statement. */
export function examplesIn(pieces: readonly Piece[], solution: Solution, infer: Infer): Example[] {
  const pairs = labelledPairs(pieces)
    .map((pair) => ({ pair, examples: pairExamples(pair, solution, infer) }))
    .filter(({ examples }) => examples.length > 0);
  const taken = new Set(pairs.flatMap(({ pair }) => [pair.input.piece, pair.output.piece]));
  const examples = pieces.flatMap((piece, index) => {
    const paired = pairs.filter(({ pair }) => pair.input.piece === piece).flatMap((each) => each.examples);
    const found = taken.has(piece) ? paired : pieceExamples(piece, pieces.slice(index + 1, index + 3), solution, infer);
    return found.map((example) => {
      const claims = example.entries.flatMap(({ claim }) => claim ?? []);
      const isDemanded = claims.length > 0 && claims.every((claim) => claim.isDemanded) && trustOf(piece) === 'aside';
      return isDemanded ? example : { ...example, trust: weakest(example.trust, trustOf(piece)) };
    });
  });
  return examples.filter(({ entries }) => entries.length > 0);
}

export function trustOf({ lead, headings }: Piece): Example['trust'] {
  return trustUnder(lead, headings.at(-1) ?? '');
}

function pieceExamples(piece: Piece, [next, afterNext]: Piece[], solution: Solution, infer: Infer): Example[] {
  if (piece.kind === 'table') return tableExamples(piece, solution, infer);
  if (piece.kind !== 'code') {
    const following = next?.kind === 'code' && !hasPrompts(next.text) ? exactClaim(next.text) : undefined;
    if (hasPrompts(piece.text) && piece.text.includes('>>>'))
      return [{ entries: entriesOf(piece.text, piece.line, solution.language), trust: 'sure', origin: 'code' }];
    return [
      ...proseExamples(piece, solution, following && { ...following, isReturned: false }),
      ...unnamedExamples(piece, infer),
    ];
  }
  if (FOREIGN.test(piece.tag) && !piece.text.includes('>>>')) return [];
  const entries = entriesOf(piece.text, piece.line, solution.language);
  const output = hasPrompts(piece.text) ? undefined : outputAfter(next, afterNext, solution);
  if (output) entries.push({ ...output, code: '' });
  return [
    { entries, trust: 'sure', origin: 'code' },
    ...(NOT_CODE.test(piece.tag) ? unnamedExamples(piece, infer) : []),
  ];
}

/** What the block, or the sentence, after a code block gives as its output. */
function outputAfter(
  next: Piece | undefined,
  afterNext: Piece | undefined,
  solution: Solution,
): { line: number; claim: Claim } | undefined {
  const isShort = next && next.kind !== 'code' && next.kind !== 'table' && next.text.length < 120;
  const block = next?.kind === 'code' ? next : isShort && afterNext?.kind === 'code' ? afterNext : undefined;
  const lead = next === block ? '' : (next?.text ?? '');
  const callsSolution = (text: string): boolean =>
    solution.callables.some(({ name, owner }) => name !== owner && text.includes(`${name}(`));
  if (block && !hasPrompts(block.text) && !callsSolution(lead) && !callsSolution(block.text)) {
    const isNamed = roleOfBlock({ ...block, lead }) === 'output' && !/\btests\b/i.test(lead);
    if (isNamed || (next === block && NOT_CODE.test(block.tag))) {
      const claim = exactClaim(block.text.replace(/^(?:expected )?output:\s*/i, ''), 'output');
      return {
        line: block.line,
        claim: {
          ...claim,
          kind: claim.kind === 'error' ? 'error' : 'output',
          form: isNamed ? 'exact' : 'bare',
          trust: trustUnder(lead),
        },
      };
    }
  }
  const [, words] =
    (next?.kind === 'prose' &&
      /^(?:(?:this|the|that)(?: code| program| snippet| example| call)?(?: above)? )?((?:(?:should|will|must) )?(?:prints?|outputs?|returns?|gives?|logs?|expected|result)\b.*)/is.exec(
        next.text,
      )) ||
    [];
  const claim = words ? claimOf(words) : undefined;
  return next && claim?.form === 'exact' && next.text.split('`').length === 3
    ? { line: next.line, claim: { ...claim, kind: 'output' } }
    : undefined;
}

function pairExamples({ input, output }: Pair, solution: Solution, infer: Infer): Example[] {
  const verb = /raises|throws/i.exec(output.label)?.[0] ?? '=>';
  const isExact = output.isBlock && verb === '=>';
  const said = isExact ? exactClaim(output.text) : claimOf(`${verb} ${output.text}`);
  if (!said) return [];
  const claim = { ...said, isReturned: false, trust: weakest(said.trust, trustUnder(output.label)) };
  const code = unspan(input.text.trim());
  if (
    [...code.matchAll(/(\w+)\(/g)].some(
      ([, name]) => solution.callables.some((each) => each.name === name) || solution.names.has(name ?? ''),
    )
  ) {
    const entries = entriesOf(code, input.line, solution.language);
    entries.push({ line: output.line, code: '', claim: claim.kind === 'error' ? claim : { ...claim, kind: 'output' } });
    return [{ entries, trust: 'sure', origin: 'code' }];
  }
  const given = argumentsIn(input.text);
  // Without quotes it may be a description, as in "Input: a list of numbers", or a list in some short hand.
  const isExample = speaksOfExamples(input.label, input.piece.lead, input.piece.headings.at(-1) ?? '');
  const isText = isExample && /^[a-z][^\d`,\n]*$/i.test(code);
  const trust =
    isText || given.every(({ text }) => wholeValue(text))
      ? 'sure'
      : isExample || input.piece.kind === 'code'
        ? 'guessed'
        : 'aside';
  return infer(given, { ...claim, trust: weakest(claim.trust, trust) }, output.line, input.piece);
}
