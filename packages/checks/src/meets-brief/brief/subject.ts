import { isRunnable, languageName } from '@exgen/languages';
import { kindOf, type WordKind } from '../dictionary.ts';
import { stemOf, wordsIn } from '../words.ts';
import { ABSTRACT_WORDS, BASIC_WORDS, COMMON_WORDS, EMPTY_WORDS } from './vocabulary.ts';

export interface BriefWord {
  word: string;
  stem: string;
  /** Few exercises have it, so one that does has it for a reason. */
  isRare: boolean;
  /** How surely an answer has it, from 0 to 1. It is 0 for a word that may only tell of the course or of a technique. */
  weight: number;
}

const WEIGHTS: Record<WordKind | 'common', number> = { thing: 1, affair: 0.6, unknown: 0.5, other: 0.5, common: 0.2 };
/** For a word that is not told as part of a task: in a brief that only names one, and in one that lists wishes or speaks of a course. */
const [TITLE_WEIGHT, COURSE_WEIGHT] = [0.8, 0.3];
/** Up to this length, a brief that tells no task may be the name of one. */
const LONGEST_TITLE = 25;

const TASK_VERBS = `add analy[sz]e answer average calculate check classify clean compare compress compute convert count decide decode
decrypt detect determine draw encode encrypt evaluate extract filter find flatten format generate group implement insert invert list mark
match merge move output parse print produce rank rebuild recite reduce refactor remove report return reverse rotate schedule score search
simulate sort split store sum tally total track translate truncate validate`;
/** Students also "build confidence" and "work in pairs". */
const LOOSE_VERBS = 'build change create give keep look manage model pick play read solve take turn work write';
const META = String.raw`(?:me |us |them )?\w+ (?:[\w§+#/-]+ ){0,4}?(?:exercises?|tasks?|assignments?|labs?|problem|questions?|activity|katas?|tests?|statement|hints?|examples?)\b|something|it\b|them\b`;

/** A verb of which the program or the student is the subject, and the rest of its sentence. */
function clauseOf(verbs: string): string {
  const roots = verbs.split(/\s+/).map((verb) => verb.replace(/[ey]$/, ''));
  return String.raw`(?<=^(?:\w+ly )?|[:;] |\b(?:students?|learners?|they|program|that|which|where|to|by) (?:(?:must|should|will|then) )?)(?:${roots.join('|')})(?:e|y|e?s|ies|ing)? (?!${META}).*`;
}

/** Where a sentence says what the program does. */
const TASK = new RegExp(`${clauseOf(TASK_VERBS)}|^given .*|^.*\`.*`);
/** Where it says what the exercise is about, which may be a thing or an idea. */
const THEME = new RegExp(
  String.raw`${clauseOf(LOOSE_VERBS)}|(?<=\b(?:about|set (?:in|at|on)|themed around|(?:theme|scenario|setting|story):) ).*|[\w-]+(?=[ -](?:themed?|setting|scenario|story)\b)`,
  'g',
);
/** From here on, it gives reasons, examples, or what is not wanted. */
const ASIDE =
  /\b(?:because|since|so that|suitable|ideally|without|avoid\w*|other than|rather than|instead of|not|no|never|such as|e\.g|like|for example|for instance|as (?:an?|in|they|we)|aimed at|who)\b.*/;
const AUDIENCE =
  /\b(?:for|to|in|at|of) (?:(?!which |where |that )[\w§'-]+ ){0,5}?(?:students|majors|beginners|learners|novices|pupils|kids|children|teenagers|olds|years|\w+ists|\w+eers|developers|analysts|workers|course|class|module|track|semester|week|lecture|workshop|bootcamp|school|exam|interviews?)\b|\b(?:our|my) [\w-]+(?: [\w-]+)?/g;
const COURSE =
  /\b(?:i|we|our|my|me|your?|they|them|their|something|(?:student|beginner|exercise|task|problem|question|course|lab|lesson|semester|exam|midterm|tutorial|interview|drill|assignment)s?|homework|warm-up|week \d+|cs\d|(?:practi[cs]|teach|learn)\w*)\b/;
const FREE_CHOICE =
  /\b(?:any|whatever|own|a suitable) (?:\w+ )?(?:scenario|theme|topic|subject|setting|story|domain|context)\b|\bup to you\b|\b(?:of )?your (?:own )?cho(?:ice|osing)\b|\b(?:choose|pick|invent) (?:an?|the) (?:\w+,? ){0,3}(?:scenario|theme|setting|story|domain|context)\b/;

/** The words of a brief that may tell one exercise from another. The sentences are in lower case. */
export function findWords(
  sentences: readonly string[],
  properNames: ReadonlySet<string>,
  isList: boolean,
): BriefWord[] {
  const all = sentences.flatMap(wordsIn);
  const plain = FREE_CHOICE.test(sentences.join(' ')) ? [] : sentences.map((each) => each.replace(AUDIENCE, ' ,'));
  const stemsOf = (texts: string[]): Set<string> => new Set(texts.flatMap(wordsIn).map(stemOf));
  const main = plain.map((sentence) => sentence.replace(ASIDE, ''));
  const stemsIn = (part: RegExp): Set<string> => stemsOf(main.flatMap((sentence) => sentence.match(part) ?? []));
  const [told, themed] = [stemsIn(TASK), stemsIn(THEME)];
  const titled = stemsOf(all.length <= LONGEST_TITLE ? main : []);
  const loose = isList || COURSE.test(sentences.join(' ')) ? COURSE_WEIGHT : TITLE_WEIGHT;
  const words = new Map(all.map((word) => [stemOf(word), word]));
  return [...words].flatMap(([stem, word]): BriefWord | [] => {
    if (word.length < 3 || EMPTY_WORDS.has(stem) || BASIC_WORDS.has(stem) || isRunnable(languageName(word))) return [];
    const isCommon = COMMON_WORDS.has(stem);
    if (!isCommon && (ABSTRACT_WORDS.has(stem) || /\w{4}(?:ly|ful|ous|less|able|ible|ness)$/.test(word)))
      return { word, stem, isRare: false, weight: 0 };
    const isTold = told.has(stem) || themed.has(stem);
    const kind =
      isCommon || !(isTold || titled.has(stem)) ? 'common' : properNames.has(word) ? 'unknown' : kindOf(word);
    const isThing = isTold && ['thing', 'unknown'].includes(kind);
    // An exercise can be "about" an idea, and never name it.
    const place = told.has(stem) || isThing ? 1 : isTold || titled.has(stem) ? loose : 0;
    return { word, stem, isRare: !isCommon, weight: place * WEIGHTS[kind] };
  });
}
