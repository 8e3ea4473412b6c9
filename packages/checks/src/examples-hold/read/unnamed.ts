import { type Example, weakest } from '../example.ts';
import { ARROW, splitOutside, topLevel } from '../notation.ts';
import { wholeValue } from '../values/value.ts';
import { claimOf, isMarked, speaksOfExamples, trustUnder } from './claims.ts';
import { argumentsIn, type Infer } from './inferred.ts';
import type { Piece } from './pieces.ts';
import { sentencesOf } from './prose.ts';

const LONGEST = 500;
const SORT =
  '(?:(?:the|an?) )?(?:(?:input )?(?:input|string|list|array|number|word|argument|value)s? )?(?:is |are |of )?';
const OPENING = new RegExp(
  `^(?:(?:for example|for instance|e\\.g\\.|example(?: \\d+)?|so|thus)[,:]? )?(?:(?:calling )?\`(\\w+)(?:\\(\\))?\` (?:called )?(?=with|on))?((?:for|given|with|on|if|when) )?${SORT}`,
  'i',
);
/** "`twice` returns `4` for `2`". */
const REVERSED = new RegExp(
  `(?:\`(\\w+)(?:\\(\\))?\`|function|method|\\bit) ((?:should |must )?returns? \`[^\`]+\`) (?:for|on|given) ${SORT}((?:\`[^\`]+\`(?:,? and |, )?)+)[.)]*$`,
  'i',
);
const SAYS_RESULT = /^[^`"'\d]*\b(?:return|result|output|answer)/i;

/** Lines such as `"abc" → "cba"`, and sentences such as "For `n = 5`, the result is `120`", which show no call. */
export function unnamedExamples(piece: Piece, infer: Infer): Example[] {
  let at = 0;
  return (piece.kind === 'code' ? piece.text.split('\n') : sentencesOf(piece.text)).flatMap((part) => {
    at = piece.text.indexOf(part, at);
    const line = piece.line + piece.text.slice(0, at + part.search(/\S|$/)).split('\n').length - 1;
    const {
      name,
      given = '',
      words = '',
      isIntroduced,
    } = (part.length < LONGEST && partsOf(part.trim().replaceAll('\n', ' '))) || {};
    const claim = claimOf(words);
    // A row of arrows shows the steps of a method.
    if (!claim || splitOutside(part.replaceAll('`', ''), ARROW).length > 2) return [];
    const values = argumentsIn(given);
    const isArrow = new RegExp(`^\\s*(?:${ARROW.source})`).test(words);
    const isWhole = values.every(({ text }) => wholeValue(text));
    const isExample = speaksOfExamples(part, piece.lead, piece.headings.at(-1) ?? '');
    // "For `0`, return `1`" may be one case of several functions, or of an inner step.
    const isAboutFunction =
      name || /\b(?:function|method|input)\b/i.test(part) || values.every((each) => each.name) || isExample;
    const isSure = isWhole && (isArrow ? isExample : isAboutFunction && (SAYS_RESULT.test(words) || name));
    if (!isArrow && !isIntroduced && !/return|result|output|give|become|produce|yield/i.test(words)) return [];
    const trust = weakest(claim.trust, trustUnder(part), isSure ? 'sure' : 'guessed');
    return infer(values, { ...claim, trust }, line, name ? { ...piece, lead: name } : piece);
  });
}

function partsOf(
  sentence: string,
): { name?: string; given?: string; words?: string; isIntroduced: boolean } | undefined {
  const reversed = REVERSED.exec(sentence);
  if (reversed) return { name: reversed[1], words: reversed[2], given: reversed[3], isIntroduced: true };
  const [opening = '', name, preposition] = OPENING.exec(sentence) ?? [];
  const rest = sentence.slice(opening.length);
  const bare = topLevel(rest.replace(/`[^`]*`/g, (span) => '_'.repeat(span.length)));
  const cut = [...bare.matchAll(new RegExp(`,? |${ARROW.source}`, 'g'))].find(
    ({ index }) => isMarked(rest.slice(index)) && !/^ ?=[^>]/.test(rest.slice(index)),
  );
  const given = rest.slice(0, cut?.index).trim();
  const isValue =
    argumentsIn(given).every(({ text }) => wholeValue(text) && !/^[\w.]+\(/.test(text)) || /^`[^`<(=]+`$/.test(given);
  return cut && isValue ? { name, given, words: rest.slice(cut.index), isIntroduced: !!preposition } : undefined;
}
