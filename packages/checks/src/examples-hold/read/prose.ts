import { type Claim, type Entry, type Example, type Solution, type Trust, weakest } from '../example.ts';
import { ARROW, endOfBracket, splitOutside, withoutStrings } from '../notation.ts';
import { claimOf, isMarked, trustUnder } from './claims.ts';
import type { Piece } from './pieces.ts';

interface Mention {
  code: string;
  start: number;
  end: number;
}

const MOST_MENTIONS = 150;
const CONDITION =
  /\b(?:if|when(?:ever)?|unless|after(?:wards)?|once|until|then|now|again|later|suppose|assum\w+|initially|while|before|second|next|twice)\b/i;
const NEGATION = /\b(?:not|never|no longer|neither|nor|without|would|unlike|thinks?|believes?|tempt\w+)\b|n['’]t\b/i;
const ASSIGNMENT = /^(?:[\w<>[\], ]+ )?[\w[\]]+ ?=(?![=>])/;
/** "the length of `f(1)` is 3" claims nothing of `f(1)`. */
const PART_OF = /\b(?:of|in|than|from|by|plus|minus|times)\s*$|[+*/]\s*$/i;
const WHOLE_OF = /\b(?:result|value|output|call|invocation) of\s*$|\bas in\s*$/i;
const LIST_JOINT = /^(?:,| and|, and)\s*$/;

/** The claims in sentences, such as "`f(1)` returns `2`". The code spans before a claim may set it up. */
export function proseExamples(piece: Piece, solution: Solution, following?: Claim): Example[] {
  const { text } = piece;
  const mentions = mentionsIn(text, solution);
  const entries: Entry[] = [];
  let said = 0;
  for (const [index, { code, start, end }] of mentions.entries()) {
    if (start < said) continue;
    const line = piece.line + text.slice(0, start).split('\n').length - 1;
    const before = sentencesOf(text.slice(0, start)).at(-1) ?? '';
    // In "`f(1)` and `f(2)` both return `0`", the claim follows the last.
    const last = mentions
      .slice(index)
      .find((each, at) => !LIST_JOINT.test(text.slice(each.end, mentions[index + at + 1]?.start ?? each.end)));
    const shared = /^ (?:both|all|each) (.*)|^( (?:should |must )?(?:both |all )?(?:return|raise|throw|give) .*)/s.exec(
      text.slice(last?.end),
    );
    const after = shared?.[1] ?? shared?.[2]?.replace(/both |all /, '') ?? text.slice(end);
    const words = (sentencesOf(after)[0] ?? '').replace(/^\s*\([a-z][^()`]*\)/, '');
    const inner = claimInside(code);
    const claim =
      inner?.claim ??
      claimAfter(words, text.slice(end), following) ??
      (code.endsWith(')') ? claimBefore(before) : undefined);
    const ownCode = inner?.code ?? code;
    if (!claim) {
      if (ASSIGNMENT.test(code) || /\(.*\)/.test(code)) entries.push({ line, code });
      continue;
    }
    if (!inner && claim.form === 'exact' && mentions[index + 1]?.code === claim.text)
      said = mentions[index + 1]?.end ?? 0;
    const given = /^[^`]*`[^`]*`,? (?:for|with|when|given|where) `([^`]+)`/.exec(words)?.[1];
    const isGiven = given && ASSIGNMENT.test(given);
    if (isGiven) entries.push({ line, code: given });
    const lead = /^ is (?:called|invoked)/.test(words) ? before.replace(/\bif $/i, '') : before;
    const trust = weakest(
      isGiven ? 'sure' : claim.trust,
      trustBefore(
        lead,
        ownCode,
        entries.some((each) => !each.claim && before.includes(each.code)),
      ),
    );
    entries.push({ line, code: ownCode, claim: { ...claim, trust } });
  }
  const split = entries.flatMap((entry) => {
    const parts = entry.claim ? [] : splitOutside(entry.code, /,(?= *\w+ ?=)/);
    return parts.every((part) => /^\w+ ?=/.test(part)) && parts.length > 1
      ? parts.map((code) => ({ ...entry, code }))
      : entry;
  });
  return split.length > 0 ? [{ entries: split, trust: 'sure', origin: 'prose' }] : [];
}

/** Sentences, and lines that do not merely wrap one. */
export function sentencesOf(text: string): string[] {
  const bare = withoutStrings(text.replace(/`[^`]*`/g, (span) => `\`${'_'.repeat(span.length - 2)}\``));
  const ends = [
    ...bare.matchAll(
      /(?<!\be\.g|\bi\.e|\bapprox|\.\.)[.!?](?=\s)|(?<=[`)\]\d"])\n(?=`|\w+[.(]|(?!Returns|Output|Result|Expected|Raises|Throws)[A-Z])/g,
    ),
  ].map(({ index }) => index + 1);
  return [0, ...ends].map((start, index) => text.slice(start, ends[index]));
}

/** Code spans, and calls of the solution that stand in the text without backticks. */
function mentionsIn(text: string, { names, callables }: Solution): Mention[] {
  const mentions: Mention[] = [];
  let tries = 0;
  const pattern = /`([^`]+)`|(?<![\w.])(?:new )?([A-Za-z_][\w.]*)(?=\()/g;
  for (let match = pattern.exec(text); match && tries++ < MOST_MENTIONS; match = pattern.exec(text)) {
    const [, span, name = ''] = match;
    const isKnown = name.split('.').some((part) => names.has(part) || callables.some((each) => each.name === part));
    if (!span && !isKnown) continue;
    let end: number | undefined = pattern.lastIndex;
    while (!span && end && /[([]/.test(text[end] ?? '')) {
      end = endOfBracket(text, end);
      if (end) end += /^(?:\.[A-Za-z_]\w*)*/.exec(text.slice(end))?.[0].length ?? 0;
    }
    if (!end) continue;
    mentions.push({ code: span?.trim().replace(/^>>> /, '') ?? text.slice(match.index, end), start: match.index, end });
    pattern.lastIndex = end;
  }
  return mentions;
}

/** A span such as `f(1) == 2` or `f(1) // 2`. */
function claimInside(span: string): { code: string; claim: Claim } | undefined {
  const [code = ''] = splitOutside(span, /(?<=\);?)\s*(?:={1,3}(?!>)|=>|->(?![a-z_])|[→⇒≈#]|\/\/|returns\b)/);
  const claim =
    code === span || span.startsWith('assert')
      ? undefined
      : claimOf(span.slice(code.length).replace(/^\s*(?:#|\/\/)/, ''));
  return claim && { code, claim };
}

function claimAfter(words: string, rest: string, following: Claim | undefined): Claim | undefined {
  const clause = words.replace(/^\s*(?:is called|is invoked),/, '').replace(/\s*\n\s*/g, ' ');
  const isCorrected = /\bbut (?:it )?(?:should|must) /.test(clause) && !/`[^`]*\(.*\bbut\b/.test(clause);
  const isListed = /^\s*[:—–-]\s*(?:`[^`]*`|[\d"'[{]\S*|true|false)\.?\s*(?:\(.*\))?$/i.test(clause);
  if (!isMarked(clause) && !isCorrected && !isListed) return undefined;
  const claim = claimOf(isListed ? clause.replace(/[:—–-]/, '=>') : clause);
  const isIntroduction =
    words === rest &&
    (!claim || (claim.kind === 'result' && /^(?:the following|this|exactly|as follows)?[\w ]{0,8}:$/.test(claim.text)));
  if (isIntroduction) return following;
  // "`f(1)` is 3" and "`f(1)` is the first" begin alike.
  return claim?.form === 'marked' &&
    claim.kind === 'result' &&
    /^\W*(?:is|are|be)\b|^\W*\w+ be\b/.test(clause) &&
    !/^(?:[-\d"'“[({]|true\b|false\b|none\b|null\b)/i.test(claim.text)
    ? { ...claim, trust: 'aside' }
    : claim;
}

/** "You get `2` from `f(1)`". */
function claimBefore(words: string): Claim | undefined {
  const [, clause] =
    /\b((?:returns?|gets?|expects?) `[^`]+`) (?:for|from|when calling|by calling) $/i.exec(words) ?? [];
  return clause ? claimOf(clause) : undefined;
}

function trustBefore(words: string, code: string, isSetUp: boolean): Trust {
  const clause =
    words
      .replace(/`[^`]*`/g, 'it')
      .split(/[;:]|,? (?:so|but|e\.g\.|for example|for instance)\b/i)
      .at(-1) ?? '';
  if (new RegExp(`it ?(?:${ARROW.source}) ?$`).test(clause)) return 'aside';
  if (PART_OF.test(clause) && !WHOLE_OF.test(clause) && !/\b(?:gets?|expects?) it from $/.test(clause)) return 'aside';
  if (NEGATION.test(clause) || /\b(?:if|where|whether|unless) $/i.test(clause)) return 'aside';
  // A call with all of its arguments written out holds under any condition. One that has none depends on state.
  const dependsOnState = /^[\w.]+(?:\(\))?$|^[a-z]\w*\.|\(\s*[a-z_]\w*\s*[,)]/.test(code);
  return weakest(trustUnder(words), dependsOnState && CONDITION.test(clause) && !isSetUp ? 'aside' : 'sure');
}
