import { readBlocks, spansIn } from '../../statement/blocks.ts';
import type { Claim } from '../claim.ts';
import { identifiersIn, type Use } from '../program.ts';
import { callsIn, readCode } from './code.ts';
import { readDiagrams } from './diagram.ts';
import { readProse } from './prose.ts';
import { readSignature } from './signature.ts';
import { readTable } from './table.ts';
import { readTasks, type TestReference } from './tasks.ts';

/** The rest of a longer statement gives its words, and no claims. */
const LONGEST = 100_000;
const MOST_CLAIMS = 2000;

export interface Statement {
  claims: Claim[];
  /** The calls in its examples. */
  uses: Use[];
  references: TestReference[];
  /** What a student reads of it. */
  text: string;
  words: Set<string>;
  /** The words of its code and diagrams. */
  codeWords: Set<string>;
}

/** `sample` is the path of a source file in the exercise's language. */
export async function readStatement(source: string, sample: string): Promise<Statement> {
  const shown = source.slice(0, LONGEST).replace(/<!--.{0,5000}?-->/gs, (comment) => comment.replace(/[^\n]/g, ''));
  const { references, rest: text } = readTasks(shown);
  const diagrams = readDiagrams(text.split('\n'));
  const {
    heading = [],
    prose = [],
    table = [],
    code = [],
  } = Object.groupBy(await readBlocks(diagrams.rest), ({ kind }) => kind);
  const cells = table.flatMap(({ rows }) => rows.flatMap(({ line, cells }) => cells.map((text) => ({ text, line }))));
  const texts = [...heading, ...prose, ...cells];
  const spans = texts.flatMap(spansIn).map(({ code, line }) => ({ text: code, line }));
  const blocks = await Promise.all(code.map((block) => readCode(block, sample)));
  const examples = [
    ...spans.filter(({ text }) => /\w\(/.test(text) && !readSignature(text)),
    ...blocks.flatMap(({ examples }) => examples),
  ];
  const uses = await Promise.all(examples.slice(0, MOST_CLAIMS).map((example) => callsIn(example, sample)));
  const claims = [
    ...diagrams.claims,
    ...texts.flatMap(readProse),
    ...blocks.flatMap(({ claims }) => claims),
    ...table.flatMap(readTable),
  ];
  const words = identifiersIn(`${text.replaceAll('\\_', '_')}${source.slice(LONGEST)}`);
  return {
    claims: claims.slice(0, MOST_CLAIMS).sort((a, b) => a.line - b.line),
    uses: uses.flat(),
    references,
    text,
    // Underscores around a word may be emphasis.
    words: new Set(words.flatMap((word) => [word, word.replace(/^_{1,3}(.*[^_])_{1,3}$/, '$1')])),
    codeWords: new Set([diagrams, ...spans, ...code].flatMap(({ text }) => identifiersIn(text))),
  };
}
