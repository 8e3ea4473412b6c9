// What a statement says of the inputs, in English. Where it says nothing that is understood, the known inputs decide.
import { type Range, readRanges } from './ranges.ts';

/** A parameter of a function, or a value in one, as a statement would name it. */
export interface Subject {
  functionName: string;
  parameterName: string | undefined;
}

interface Sentence {
  text: string;
  /** The function that was named last. */
  about: string | undefined;
}

const ERROR_WORDS = /\b(?:rais\w+|throw\w*|error|exception|invalid|reject\w*)|\w(?:Error|Exception)\b/i;
const ASSUMPTION =
  /\b(?:assum\w+|guarantee\w*|never|always|will (?:not|only)|won't|need not|do(?:es)?(?: not|n't) (?:need|have) to)\b/i;

/** For each trait: the words that speak of it, and those that rule it out by themselves. */
const WORDS: Record<string, { treats?: RegExp; excludes: RegExp }> = {
  empty: {
    treats:
      /(?<!(?:returns?|gives?|as|starts?|with|new|initially)(?: an?| the)? |non-|is not |never )\bempty\b|\bthere (?:are|is) no \w+|\b(?:has|with) no \w+s\b/i,
    excludes: /\b(?:non-?|is not |never )empty\b|\bat least (?:one|two|1|2)\b|\bone or more\b/i,
  },
  negative: {
    treats:
      /(?<!non-?)\bnegative\b|\b(?:the|its|minus) sign\b|\b(?:below|less than) (?:zero|one|[01])\b(?![.,]\d)|\b(?:zero|0) or (?:less|below)\b|\bnot positive\b|\bany (?:integer|number)\b(?! of)/i,
    excludes: /\bnon-?negative\b|\bpositive\b|\bnatural number/i,
  },
  'not-positive': {
    treats:
      /\bzero\b|\b(?:below|less than) (?:one|1)\b(?![.,]\d)|\bnot positive\b|\bnon-?negative\b|(?<!non-?)\bnegative\b|\b(?:is|of|for|least|≥|>=) 0\b(?!\.\d)|\b0 or\b|\bany (?:integer|number)\b(?! of)/i,
    excludes: /(?<!non-?|not )\bpositive\b|\bnon-?zero\b/i,
  },
  zero: { excludes: /(?:≠|!=|\\neq?) ?0\b|\bnon-?zero\b|\b(?:not|never) (?:be )?(?:zero|0)\b/i },
  'below-word-of': { treats: /(?<!no )\bwords? (?:that is |is )?longer than\b/i, excludes: /\bno word is longer\b/i },
  blank: {
    treats: /\bblank\b|\b(?:only|just|nothing but) (?:of )?(?:white ?space|spaces)\b/i,
    excludes: /\bnon-?blank\b/i,
  },
  repeated: {
    treats:
      /\bduplicat|\brepeat|\bmore than once\b|\bties?\b|\boccurrences?\b|\b(?:equal|the same|strictly|non-?[id][ne]creasing)\b/i,
    excludes: /\bdistinct\b|\bno (?:two|duplicates)\b|\bare (?:all )?(?:unique|different)\b/i,
  },
  unsorted: {
    treats: /\bunsorted\b|\b(?:any|no particular) order\b|\bnot (?:necessarily )?(?:be )?sorted\b/i,
    excludes:
      /\b(?:given|takes?|receives?|in|of|is|are|two)(?: an?| the| already)? sorted\b|\b(?:non-?decreasing|already sorted)\b|(?<!\b(?:return|print|output|sort|yield|give\b|gives|produce|build|into)[^.]*)\b(?:and|with) an? sorted\b|(?<!\b(?:return|print|output|sort|yield)[^.]*)\bin (?:strictly )?(?:[a-z]+scending|[a-z]+creasing) order/i,
  },
};
WORDS['not-square'] = { treats: /\brectangular\b|\b([a-z]) ?[×x] ?(?!\1)[a-z]\b/i, excludes: /\bsquare\b/i };
WORDS['not-descending'] = WORDS.unsorted as (typeof WORDS)[string];

/** The words that allow a kind of character, as traits write it, among letters. */
const CHARACTERS: Record<string, RegExp> = {
  '␣': /\b(?:sentence|line of text|phrase|spaces|separated by)\b/i,
  A: /\b(?:upper-? ?case|capital|case[- ]insensitive\w*|(?:ignor\w+|regardless of|letter|mixed) case)\b/i,
  '0': /\bdigits\b/i,
  '!': /\bpunctuation\b/i,
};
const ANY_CHARACTER =
  /\b(?:(?:other|any) characters?|(?:characters?|everything|anything) (?:other than|that (?:is|are) not)|non-?(?:letter|alpha)\w*)\b/i;
const LEAST_LENGTH = /\bat least (two|three|[23]) (?:\w+ )?(?:elements|items|numbers|values|integers|entries)\b/i;
const ABOUT_INPUT =
  /^(?![^.]*\b(?:return|print|output|split|wrap|result|valid|if)\w*\b[^.]*\b(?:at most|up to|than)\b)/i;
const MOST_LENGTH =
  /\b(?:at most|up to|no (?:more|longer) than) (\d+) (?:\w+ )?(?:(characters|letters)|elements|items|numbers|values|integers|ints|entries)\b/i;

const TIE_WORDS =
  /\b(?:ties?|tied|leftmost|rightmost|earli\w+|alphabetical\w*|lexicograph\w+|stable|original order)\b/i;
/** "Largest first" gives an order and "the first day" a place; neither says what becomes of equal items. */
const PICKS_FIRST =
  /\b(?:several|more than one|multiple|same|equal\w*|both)\b[^.]*\b(?:first|last)\b|\b(?:first|last) (?:one|such|of|occurr\w+|appear\w+|match\w*|max\w*|min\w*|\w+est|\w+ (?:that|which|whose|with|where))\b|\b(?:comes?|appears?|occurs?|seen|added|listed|found)(?: \w+)? (?:first|last)\b/i;
/** "If several share it, print them all", and "the lowest index". */
const SAYS_WHICH =
  /\b(?:if|when|where)\b[^.,]*\b(?:several|more than one|multiple|two or more)\b(?! of\b)[^.]*\b(?:all|each|every|\w+est|order)\b|\b(?:lowest|smallest|highest|largest) (?:such )?(?:index|position)\b/i;
const BOTH_CASES =
  /\bcase[- ]insensitiv|\bnot case[- ]sensitive|\b(?:ignor\w+|regardless of|either|mixed)(?: letter| the)? case\b|\b(?:upper|lower)-? ?(?:case )?(?:or|and) (?:upper|lower)/i;
const ONE_CASE = /\b(?:in|only|of) (?:lower|upper)-? ?case letters\b/i;
const OPEN_RANGE =
  /\b(?:(?:0|zero|1|one) or (?:more|greater)|non-?negative|(?<!not |non-?)positive (?:int\w*|whole|number))\b/i;

const LOOSE_SPACES =
  /\b(?:one or more|several|multiple|any number of|extra|consecutive|leading|trailing) (?:spaces|white ?space|blanks)\b|\bseparated by white ?space\b/i;

export class StatementFacts {
  readonly #text: string;
  readonly #sentences: Sentence[];
  readonly #parameterNames: ReadonlySet<string>;
  readonly ranges: (Range & { sentence: Sentence })[];

  /** `text` is all that the student reads. */
  constructor(text: string, functionNames: readonly string[], parameterNames: readonly string[]) {
    this.#text = text;
    this.#parameterNames = new Set(parameterNames);
    let about: string | undefined;
    this.#sentences = text.split(/(?<=[.!?])\s+|, and (?=`)|\n\s*\n|\n(?=\s*[-*#|])/).map((raw) => {
      const words = new Set(raw.match(/\w+/g));
      about =
        functionNames.find((name) => words.has(name) && new RegExp(`[\`.]${name}\\b|\\b${name}\\(`).test(raw)) ?? about;
      return {
        text: raw.replace(/[`*$]/g, '').replace(/\s+/g, ' '),
        // An introduction to many functions speaks of none of them.
        about: functionNames.length > 1 ? (about ?? (functionNames.length > 3 ? '' : undefined)) : undefined,
      };
    });
    this.ranges = this.#sentences.flatMap((sentence) =>
      readRanges(sentence.text).map((each) => ({ ...each, sentence })),
    );
  }

  get speaksOfErrors(): boolean {
    return ERROR_WORDS.test(this.#text);
  }

  get allowsBothCases(): boolean {
    return BOTH_CASES.test(this.#text) && !ONE_CASE.test(this.#text);
  }

  get settlesTies(): boolean {
    return (
      TIE_WORDS.test(this.#text) || this.#sentences.some(({ text }) => PICKS_FIRST.test(text) || SAYS_WHICH.test(text))
    );
  }

  /** The input has a form that the statement does not spell out, and nothing is asked for any other. */
  get promisesValidInput(): boolean {
    return (
      !this.speaksOfErrors &&
      /(?<!(?:if|whether|not)\b[^.]*)\b(?:is|are|given|takes)(?: always)?(?: an?)? (?:valid|well-formed)\b/i.test(
        this.#text,
      )
    );
  }

  has(pattern: RegExp | string): boolean {
    return typeof pattern === 'string' ? this.#text.includes(pattern) : pattern.test(this.#text);
  }

  /** Whether it says what becomes of every character. */
  allowsAnyText(subject: Subject): boolean {
    return this.#sentences.some(
      (each) => ANY_CHARACTER.test(each.text) && !ASSUMPTION.test(each.text) && this.isAbout(each, subject),
    );
  }

  /** The ranges that may be this value's. */
  rangesOf(subject: Subject): Range[] {
    return this.ranges.filter(({ names, sentence }) => {
      const parameters = names.filter((name) => this.#parameterNames.has(name));
      return this.isAbout(parameters.length > 0 ? { ...sentence, text: parameters.join(' ') } : sentence, subject);
    });
  }

  /** The least value of a number that is said to have no other bound. */
  lowerBound(subject: Subject): number | undefined {
    const sentence = this.#sentences.find((each) => OPEN_RANGE.test(each.text) && this.isAbout(each, subject));
    const words = OPEN_RANGE.exec(sentence?.text ?? '')?.[0];
    return words === undefined ? undefined : Number(/^(?:1|one|positive)/i.test(words));
  }

  /** The fewest items that a list is said to have. */
  leastLength(subject: Subject): number {
    const sentence = this.#sentences.find((each) => LEAST_LENGTH.test(each.text) && this.isAbout(each, subject));
    const word = sentence && !this.speaksOfErrors ? LEAST_LENGTH.exec(sentence.text)?.[1] : undefined;
    return word ? (/two|2/i.test(word) ? 2 : 3) : 0;
  }

  /** The most characters that a text is said to have, or the most items of a list. */
  mostLength(kind: 'text' | 'list', subject?: Subject): number {
    const limits = this.#sentences.flatMap((each) => {
      const [, most, isText] = MOST_LENGTH.exec(each.text) ?? [];
      const isOwn = !!isText === (kind === 'text') && (!subject || this.isAbout(each, subject));
      return most && isOwn && !ERROR_WORDS.test(each.text) && ABOUT_INPUT.test(each.text) ? Number(most) : [];
    });
    return Math.min(...limits);
  }

  /** Whether a text of words may have these two kinds of character in a row. `^` and `$` are its ends. */
  allowsPair([first = '', second = '']: string, subject: Subject): boolean {
    const says = (words: RegExp | undefined): boolean =>
      this.#sentences.some((each) => words?.test(each.text) && this.isAbout(each, subject));
    const isNamed = (kind: string): boolean => kind === 'a' || says(CHARACTERS[kind]);
    if (/^(?:[␣^]␣|␣\$)$/.test(first + second)) return says(LOOSE_SPACES);
    if (first === '^' || second === '$') return isNamed(first === '^' ? second : first);
    return isNamed(first) && isNamed(second);
  }

  /** Whether inputs with this trait are plainly treated, or ruled out. */
  verdictOn(trait: string, subject: Subject): 'treated' | 'excluded' | undefined {
    const { treats, excludes } = WORDS[trait] ?? {};
    if (!excludes) return undefined;
    const verdicts = this.#sentences
      .filter((sentence) => this.isAbout(sentence, subject))
      .map(({ text }) => {
        const [isTreated, isExcluded] = [!!treats?.test(text), excludes.test(text)];
        if (ERROR_WORDS.test(text)) return isTreated || isExcluded ? 'treated' : undefined;
        if (isTreated && ASSUMPTION.test(text)) return /\bnon-?negative\b/.test(text) ? 'treated' : 'excluded';
        return isTreated ? 'treated' : isExcluded ? 'excluded' : undefined;
      });
    return verdicts.includes('excluded') && !verdicts.includes('treated')
      ? 'excluded'
      : verdicts.find((each) => each === 'treated');
  }

  /** It names this parameter or none, and follows no other function's name. An introduction must name it. */
  isAbout({ text, about }: Sentence, { functionName, parameterName }: Subject): boolean {
    const named = text.match(/\w+/g)?.filter((word) => word !== 'a' && this.#parameterNames.has(word)) ?? [];
    const isShared = about === '' && named.length > 0;
    return (
      (isShared || (about ?? functionName) === functionName) &&
      (named.length === 0 || !parameterName || named.includes(parameterName))
    );
  }
}
