import { type Claim, type Trust, weakest } from '../example.ts';
import { ARROW, QUOTED, withoutStrings } from '../notation.ts';
import { leadingValue } from '../values/value.ts';

const either = (words: string): string =>
  `(?:${words
    .trim()
    .split(/\s*,\s*/)
    .join('|')})`;

const MODAL = `${either('it, this, that, which, and, then, now, also, still, always, again, just, simply, therefore, thus, correctly, you, we, the (?:function|method|call|program), should, must, will, would, shall, has to, needs to, ought to, is (?:expected|supposed) to, to')} `;
const VERB =
  either(`return(?:s|ed|ing)?(?: value)?, gives?(?: back| you)?, gets?, yields?, produces?, evaluates? to, results? in,
  resolves?(?: to| with)?, (?:be |is )?equals?(?: to)?, comes? (?:out|to), prints?(?: out)?, outputs?, logs?, displays?, shows?, writes?,
  (?:the )?(?:expected )?(?:output|result|answer|value|return value), expect(?:s|ed)?, becomes?, contains?, holds?, is, be, are,
  gibt, liefert, ergibt, ausgabe, ergebnis`);
const MARKER = new RegExp(
  `^[\\s,:]*(?:${ARROW.source}|={1,3}|[≈~]=?|(?:an? )?Promise(?:<[^>]*>)?(?= (?:that |which )?re[sj])|(?:${MODAL}){0,4}${VERB}\\b(?![(.]\\w))[ \\t]*:?`,
  'i',
);
const APPROXIMATE = /^\s*(?:approximately|approx\.?|about|roughly|around|close to|[≈~])\s*/i;
const SORT =
  'string|text|list|array|tuple|set|map|dict(?:ionary)?|object|value|number|integer|int|float|double|boolean|char(?:acter)?|line|message|pair';
const FILLER = new RegExp(
  `^\\s*(?:now |still |exactly |just )?(?:(?:the|an?) (?:new |empty |following )?(?:${SORT})(?: of)?:? \\(?(?=[\`"'[{\\d-]))?`,
  'i',
);
const EMPTY = /^\(?(?:an? |the )?empty (string|list|array|tuple|set|map|dict(?:ionary)?|object)\b\)?/i;
const THROWS = new RegExp(
  `^[\\s,:]*(?:${MODAL}){0,4}(?:raise[sd]?|throws?|thrown|rejects?(?: with)?|fails? with|causes?(?= an? \`?\\w*(?:error|exception)))\\b:?`,
  'i',
);
const ERROR_CLASS =
  /^(?:\s*(?:an?|the|new|Uncaught)\s)*\s*`?(?:\w+\.)*((?:[A-Z]\w*)?(?:Error|Exception)|StopIteration)\b/;
const SAYING = ',? (?:with|saying)(?: the| a)?(?: error)?(?: message| text)?:? ';
const MESSAGE = new RegExp(`^(?:(?:\\(|:? ?|${SAYING})\`?(${QUOTED.source})|${SAYING}\`([^\`]+)\`)`, 'u');
const CLASS = /^(?:\s*(?:an?|the|new)\s)*\s*`?([A-Z][a-z\d]+[A-Z]\w*)\b/;

const DOES = either('look, return, print, give, produce, output, yield, behave, raise, throw, get, see, do, fail, say');
const WRONG = new RegExp(
  `[❌✗✘]|^\\W*before:?$|(?:^\\W*|, )(?:currently|at the moment|right now|at present|bad|actual:)(?!\\w)|\\b${either(`(?:currently|starter(?: code)?) ${DOES}e?s?,
    (?:wrong|incorrect)(?! [a-z]), (?:wrong|incorrect|bad) (?:result|output|answer|behaviou?r|implementation|version|example|solution|and|because)s?,
    wrongly, incorrectly, erroneously, mistakenly, common mistakes?, bugs?, buggy, broken, faulty, flawed, naive(?:ly)?, counter-?examples?,
    before (?:the |your )?fix\\w*, (?:current|original|old|existing|given|provided) (?:behaviou?r|output|version|implementation|code)`)}\\b`,
  'i',
);
const RIGHT = /\b(?:should|must|expected|correct(?:ed)?|fixed|after|once|desired|so that)\b/i;
const HEDGE = new RegExp(
  `^\\W*(?:optional|bonus|extension|stretch|going further)|\\b${either(`(?:might|may|could) (?:${DOES}|vary|differ|be(?=:|\\s*$)),
    possible (?:output|result|answer|run|return)s?, possibly, perhaps, something like, similar to, random(?:ly)?, varies`)}\\b`,
  'i',
);

export function speaksOfExamples(...texts: string[]): boolean {
  return texts.some((text) => /\b(?:examples?|samples?|test cases?|for instance|e\.g|beispiele?)\b/i.test(text));
}

/** How far to trust an example under this heading, or after this sentence. */
export function trustUnder(...introductions: string[]): Trust {
  const words = introductions.map((text) => withoutStrings(text.replace(/`[^`]*`/g, '')));
  const isWrong = (text: string): boolean => WRONG.test(text) && !RIGHT.test(text.split(WRONG).at(-1) ?? '');
  if (words.some(isWrong)) return 'aside';
  return words.some((text) => HEDGE.test(text)) ? 'doubtful' : 'sure';
}

/** What the words after a piece of code claim of it: a comment, the rest of a sentence or the cell of a table. */
export function claimOf(words: string): Claim | undefined {
  const corrected = /\bbut (?:it )?((?:should|must) .*)|[,;(] ?((?:should (?:be|return)|expected)\b[^)]*)/s.exec(words);
  if (corrected && !RIGHT.test(words.slice(0, corrected.index))) return claimOf(corrected[1] ?? corrected[2] ?? '');
  let [rest, markers] = [words.trim().replace(/^[✓✔✅]️?\s*/, ''), ''];
  for (let marker = MARKER.exec(rest); marker && !THROWS.test(rest); marker = MARKER.exec(rest)) {
    markers += marker[0];
    rest = rest.slice(marker[0].length).trimStart();
  }
  const error = errorOf(rest);
  if (error) return error;
  const isApproximate = /[≈~]/.test(markers) || APPROXIMATE.test(rest) || /\b(?:approx|rounded)/i.test(rest);
  rest = rest.replace(APPROXIMATE, '').replace(/^\$([^$\s]+)\$/, '$1');
  rest = rest.replace(FILLER, '').replace(EMPTY, (_, sort) => (sort === 'string' ? '""' : '[]'));
  const [, span, afterSpan] = /^`([^`]*)`(.*)/s.exec(rest) ?? [];
  if (rest === '') return undefined;
  const isStep = /^ ?(?:→|=>|->)/.test(afterSpan ?? '');
  const after = afterSpan ?? leadingValue(rest)?.rest ?? '';
  return {
    kind: 'result',
    text: span ?? rest,
    form: span !== undefined ? 'exact' : markers ? 'marked' : 'bare',
    trust: weakest(trustAfter(after), isStep || /contain|hold/i.test(markers) ? 'aside' : 'sure'),
    isReturned: /return/i.test(markers),
    isDemanded: /should|must|expect/i.test(markers),
    isApproximate,
  };
}

/** The claim of a text that is the result itself, such as the lines after a prompt. */
export function exactClaim(text: string, kind: Claim['kind'] = 'result'): Claim {
  const lines = text.trim().split('\n');
  const thrown = /^(?:Traceback|Exception in thread)/.test(lines[0] ?? '')
    ? lines
        .map((line) => line.replace(/^Exception in thread "\w+" /, ''))
        .findLast((line) => /^(?!Traceback)[\w.]+(?::|$)/.test(line) && !/^\.+$/.test(line))
    : undefined;
  const [, error, message = ''] =
    /^(?:\w+\.)*(\w+)(?::\s*(.*))?$/.exec(thrown ?? '') ??
    /^(?:Uncaught )?(?:\w+\.)*([A-Z]\w*(?:Error|Exception))(?::\s*(.*))?$/.exec(
      lines.length === 1 ? text.trim() : '',
    ) ??
    [];
  if (error && (thrown || kind === 'result'))
    return { kind: 'error', error, text: message, form: 'exact', trust: 'sure' };
  return { kind, text, form: 'exact', trust: 'sure', isReturned: true };
}

export function isMarked(words: string): boolean {
  return MARKER.test(words) || THROWS.test(words);
}

function errorOf(words: string): Claim | undefined {
  const verb = THROWS.exec(words)?.[0];
  const rest = words.slice(verb?.length ?? 0);
  const named = ERROR_CLASS.exec(rest) ?? (verb ? CLASS.exec(rest) : null);
  if (!verb && !named) return undefined;
  const after = rest.slice(named?.[0].length ?? 0).replace(named ? /^`/ : /^ an? (?:error|exception)/, '');
  const [shown = '', quoted, spanned] = MESSAGE.exec(after) ?? [];
  return {
    kind: 'error',
    error: named?.[1],
    text: quoted?.slice(1, -1) ?? spanned ?? '',
    // "Error: too small" may as well be a text that is returned or printed.
    form: verb ? 'marked' : 'bare',
    // What is wrong or bad here is the argument.
    trust: trustAfter(after.slice(shown.length).replace(/^[`)]+|\b(?:wrong|bad|incorrect)\b|[❌✗✘]/g, '')),
  };
}

/** By what follows the value in its sentence. */
function trustAfter(words: string): Trust {
  const [sentence = ''] = words.split(/\.\s|;|\b(?:because|since)\b/);
  if (/^[\s,(]*(?:instead of|rather than)\b/.test(sentence) && !/\bnot\b/.test(sentence)) return 'aside';
  // The value is only the first of a list, of a sum or of a row of steps.
  if (/^, `[^`(]*`(?:,| and|$)|^ ?(?:[+*×]|→|=>|->) ?[`\d]/.test(sentence)) return 'aside';
  if (
    /^[\s,(]*(?:or|if|when(?:ever)?|unless|after|until|once|only|for (?:an?|any|every|all)|on (?:an?|the)|assuming|given|in case|otherwise|times|plus|minus|followed|and then|as (?:its|the) (?:first|last))\b/i.test(
      sentence,
    )
  )
    return weakest('doubtful', trustUnder(sentence));
  return trustUnder(sentence);
}
