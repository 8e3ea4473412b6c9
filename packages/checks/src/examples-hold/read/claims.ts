import type { Block } from '../../statement/blocks.ts';
import type { ResultClaim } from '../example.ts';
import { ARROW, QUOTED, withoutStrings } from '../notation.ts';
import { REMARK } from '../values/claimed.ts';
import { leadingValue } from '../values/value.ts';

const MODAL = '(?:(?:should|must|will) )?';
const VERB = 'returns?|gives?|yields?|prints?|logs?|outputs?|(?:evaluates|resolves) to|is(?: now)?|be|result|expected';
/** What stands between code and its result. */
const MARKER = new RegExp(`^\\s*(?:(?:${ARROW.source}|={1,3}|${MODAL}(?:${VERB})\\b(?![(.]\\w))[ \\t]*:?\\s*)+`, 'i');
const APPROXIMATE = /^(?:approximately|about|[≈~])\s*/i;
const THROWS = new RegExp(`^\\s*${MODAL}(?:raises?|throws?)\\b:?`, 'i');
const ERROR = /^\s*(?:an? |new |Uncaught )?`?(?:\w+\.)*((?:[A-Z]\w*)?(?:Error|Exception)|StopIteration)\b`?/;
const MESSAGE = new RegExp(`^(?:\\(|:? |.{0,10} with (?:the )?message )\`?(${QUOTED.source})`, 'u');
/** After a result: it depends on something, or another one is wanted. */
const QUALIFIED = /^[\s,(]*(?:if|when|unless|or)\b|\b(?:should|expected|instead)\b/;
/** An exercise in debugging shows what the starter does, and a bonus task what the solution need not do. */
const OTHER_PROGRAM =
  /(?:\b(?:bugs?|buggy|broken|currently|current \w+:?$|starter (?:code )?(?:prints|returns)|(?:wrong|incorrect)(?: results?| output|(?! [a-z])))|^\W*(?:before:?$|bonus|optional|extension))(?!.*\b(?:should|must|expected|correct|fixed|after)\b)/is;
const EXAMPLE = /\b(?:examples?|samples?|test cases?)\b/i;

/** The sentence before it, or a heading above it, calls it an example. */
export function isCalledExample({ lead, headings }: Block, label = ''): boolean {
  return [label, lead, ...headings].some((text) => EXAMPLE.test(text));
}

export function isAboutOtherProgram(...texts: (string | undefined)[]): boolean {
  return texts.some((text = '') => OTHER_PROGRAM.test(withoutStrings(text.replace(/`[^`]*`/g, ''))));
}

/** These words announce a result, as "returns" and an arrow do. */
export function isMarked(words: string): boolean {
  return MARKER.test(words) || THROWS.test(words);
}

/** What the words after a piece of code claim of it: a comment, the rest of a sentence or the cell of a table. */
export function readClaim(words: string): ResultClaim | undefined {
  const marker = MARKER.exec(words)?.[0] ?? '';
  const unmarked = words.slice(marker.length).trim();
  if (THROWS.test(unmarked) || ERROR.test(unmarked)) return readError(unmarked);
  const text = unmarked.replace(APPROXIMATE, '');
  const [, span, afterSpan] = /^(?:the \w+ )?`([^`]*)`(.*)/s.exec(text) ?? [];
  const after = afterSpan ?? leadingValue(text)?.rest ?? '';
  // A span may be only the first term of a sum, or the first of several steps. A colon starts an explanation.
  const isPart =
    afterSpan !== undefined &&
    !afterSpan.startsWith(':') &&
    (!REMARK.test(afterSpan) || afterSpan.trim().search(ARROW) === 0);
  if (!text || isPart || QUALIFIED.test(after) || isAboutOtherProgram(after)) return undefined;
  return {
    kind: 'result',
    text: span ?? text,
    form: span !== undefined ? 'exact' : marker ? 'marked' : 'bare',
    isReturned: /return/i.test(marker),
    isApproximate: text !== unmarked || /\b(?:approx|rounded)/i.test(after),
  };
}

/** The claim of a text that is the result itself, such as the lines after a prompt. */
export function exactClaim(text: string, kind: ResultClaim['kind'] = 'result'): ResultClaim {
  const lines = text
    .trim()
    .replace(/^Exception in thread "\w+" /, 'Traceback\n')
    .split('\n');
  const isTraceback = lines[0]?.startsWith('Traceback');
  const isErrorLine = kind === 'result' && lines.length === 1 && ERROR.test(text);
  const [, error, message = ''] =
    lines.map((line) => /^(?:Uncaught )?(?:\w+\.)*(\w+)(?::\s*(.*))?$/.exec(line)).findLast(Boolean) ?? [];
  return error && (isTraceback || isErrorLine)
    ? { kind: 'error', error, text: message, form: 'exact' }
    : { kind, text, form: 'exact', isReturned: true };
}

function readError(words: string): ResultClaim | undefined {
  const verb = THROWS.exec(words)?.[0] ?? '';
  const [named = '', error] = ERROR.exec(words.slice(verb.length)) ?? [];
  const after = words.slice(verb.length + named.length);
  const [shown = '', message] = MESSAGE.exec(after) ?? [];
  if (QUALIFIED.test(after.slice(shown.length).replace(/^ an? \w+/, ''))) return undefined;
  // Without a verb, "Error: too small" may as well be a text that is returned or printed.
  return { kind: 'error', error, text: message?.slice(1, -1) ?? '', form: verb ? 'marked' : 'bare' };
}
