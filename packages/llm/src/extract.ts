import {
  DEFAULT_LANGUAGE,
  fenceLanguage,
  findLanguage,
  isRunnable,
  languageName,
  type Outline,
  readOutline,
} from '@exgen/languages';
import { type Block, fencedBlocks, withoutReasoning } from './extract-blocks.ts';
import { withHelpers, withStart } from './extract-helpers.ts';

export interface Wanted {
  /** Without it: the default language, unless all of the reply's code is tagged as another language. */
  language?: string;
  /** The function that the tests call. Without it, a whole program is wanted. */
  function?: string;
}

export interface Extracted {
  code: string;
  language: string;
  /** Of its first line, in the reply. */
  line: number;
  /** False when the reply has no fence, and all of it is taken. */
  isFenced: boolean;
}

/** Only the last ones are weighed, which bounds the work on a reply that repeats itself. */
const MOST_BLOCKS = 40;
const READS_INPUT = new Set(
  'input stdin fileinput open read readline readFileSync scanf fgets getchar fread cin Scanner BufferedReader'.split(
    ' ',
  ),
);

type Outlined = Block & Pick<Outline, 'tokens' | 'functions'>;

/** The final program of a model's reply, with the helpers that it needs. Undefined when the reply has no code in the language. */
export async function extractCode(reply: string, wanted: Wanted = {}): Promise<Extracted | undefined> {
  const answer = withoutReasoning(reply.replace(/\r\n?/g, '\n'));
  const all = fencedBlocks(answer).map((block) => ({ ...block, tag: fenceLanguage(block.tag) }));
  const language = wanted.language ? languageName(wanted.language) : guessLanguage(all);
  if (all.length === 0) {
    const start = answer.lastIndexOf('\n', answer.search(/\S/)) + 1;
    const line = answer.slice(0, start).split('\n').length;
    return answer.trim() === '' ? undefined : { code: answer.slice(start), language, line, isFenced: false };
  }
  const tags = ['', language, ...(findLanguage(language)?.similarTo ?? [])];
  const blocks = all.filter(({ tag }) => tags.includes(tag));
  const block =
    blocks.length > 1 ? await finalProgram(blocks.slice(-MOST_BLOCKS), language, wanted.function) : blocks[0];
  if (!block) return undefined;
  // Where a program starts at `main`, it is one unit, whose parts have their order.
  const others = findLanguage(language)?.startsAtMain
    ? []
    : blocks.slice(-MOST_BLOCKS).filter(({ line }) => line !== block.line);
  const later = wanted.function === undefined ? others.filter(({ line }) => line > block.line) : [];
  const code = withHelpers(
    withStart(
      block.code,
      later.map((each) => each.code),
    ),
    others.map((each) => each.code),
  );
  return { code, language, line: block.line, isFenced: true };
}

function guessLanguage(blocks: readonly Block[]): string {
  const tags = blocks.map(({ tag }) => tag).filter(isRunnable);
  return tags.find((tag) => tag === DEFAULT_LANGUAGE.id) ?? tags.at(-1) ?? DEFAULT_LANGUAGE.id;
}

/** The last block that meets the signs of a program, in their order. A sign that none meets is passed over. */
async function finalProgram(blocks: Block[], language: string, name: string | undefined): Promise<Block | undefined> {
  const { similarTo = [], startsAtMain = false } = findLanguage(language) ?? {};
  // Short of its own grammar, that of a similar language finds the names.
  const path = [language, ...similarTo].map(findLanguage).find((each) => each?.syntax)?.mainFile ?? '';
  const outlined: Outlined[] = [];
  for (const block of blocks)
    outlined.push({ ...block, tokens: [], functions: [], ...(await readOutline(path, block.code)) });
  const defines = ({ functions }: Outlined, wanted = 'main'): boolean => functions.some((each) => each.name === wanted);
  const readsInput = ({ tokens }: Outlined): boolean =>
    name === undefined && tokens.some(({ kind, text }) => kind === 'name' && READS_INPUT.has(text));
  const isUsageOf = (block: Outlined, other: Outlined): boolean =>
    other.code.length > block.code.length &&
    callsInto(block, other) &&
    (startsAtMain || !readsInput(block) || readsInput(other));
  const lines = ({ code }: Block): number => code.trimEnd().split('\n').length;
  const quotes = (block: Block, other: Block): boolean =>
    other.line < block.line && 2 * lines(block) <= lines(other) && other.code.includes(block.code.trim());
  const signs: ((block: Outlined) => boolean)[] = [
    (block) => !outlined.some((other) => quotes(block, other)),
    (block) => name !== undefined && defines(block, name),
    (block) => startsAtMain && defines(block),
    ({ isContinued = false }) => isContinued,
    (block) => !outlined.some((other) => isUsageOf(block, other)),
    ({ tag }) => tag !== '',
    readsInput,
  ];
  return signs.reduce((left, sign) => (left.some(sign) ? left.filter(sign) : left), outlined).at(-1);
}

/** Whether `block` calls a function of `other` that it neither defines nor imports, as a usage snippet does. */
function callsInto({ tokens, functions }: Outlined, other: Outlined): boolean {
  const foreign = new Set(other.functions.map(({ qualifiedName }) => qualifiedName.split('.')[0]));
  for (const { qualifiedName } of functions) foreign.delete(qualifiedName.split('.')[0]);
  const uses = tokens.flatMap(({ text }, at) =>
    foreign.has(text) && tokens[at - 1]?.text !== '.' ? { text, isCall: tokens[at + 1]?.text === '(' } : [],
  );
  return Map.groupBy(uses, ({ text }) => text)
    .values()
    .some((same) => same.every(({ isCall }) => isCall));
}
