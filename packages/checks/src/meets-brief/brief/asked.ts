import { TOPICS, type Topic } from './topics.ts';

/** `demanded` and `forbidden` are said in plain words. `wanted` is named as what the exercise is on or has. */
export type Stance = 'demanded' | 'wanted' | 'forbidden' | 'discouraged';

export interface Asked {
  topic: Topic;
  stance: Stance;
  /** The sentence that says so. */
  quote: string;
}

/** Stands for a topic that was found, so that the words around the next one can be read. */
const MARK = '§';
const MORE = String.raw`(?:${MARK}+(?:,|,? (?:and|or|nor)|\/) ?(?:an? |any |the )?)*`;
const ARTICLE = "(?:(?:an?|the|any|basic|simple|nested|explicit|custom|es6?|\\w+'s) )*";
const ASKS = String.raw`\b(?:on|about|(?:practi[sc]|us|introduc|exercis)(?:e|es|ing)|(?:teach|learn|cover|drill|need|requir|involv)(?:e?s|e|ing)?|(?:use|practice) of|introduction to|topics?:|concepts?:|(?:must|should|has to) be|(?:solved?|solves? it|written|implemented) with|write|define|implement)`;
const ASKED = new RegExp(`(?:${ASKS} |^)${ARTICLE}(?:(?:[\\w-]+ ){0,2}[\\w-]+(?:,|,? and) ){0,3}?${ARTICLE}${MORE}$`);
const IN_LIST = new RegExp(`(?:${ASKS} |^|\\b(?:with|and|or|no|without) |[,:] )${ARTICLE}$`);
const BANNED_BEFORE = new RegExp(
  `(?:\\b(?:no|without|avoid(?:s|ing)?|forbids?|ban|instead of|rather than|neither|not|never|cannot)|n't)(?: (?:be|yet|allowed|to|us(?:e|es|ing)|contain|have|met|seen|know|learn(?:ed|t)|covered|rely on|the use of))* ${ARTICLE}${MORE}$`,
);
const BANNED_AFTER = new RegExp(
  `^(?:(?:,|,? (?:and|or)) [\\w${MARK} -]{1,20}?)* (?:(?:is|are) (?:not allowed|not permitted|forbidden|banned|prohibited|off[- ]limits)|(?:must|may|should) not be used)`,
);
/** The sentence leaves a choice, tells what students know, or is about another time or part. */
const HEDGE =
  /\b(?:may(?! not)|can(?!not|'t)|could|might|optional\w*|either|prefer\w*|ideally|perhaps|maybe|if (?:possible|they|you)|fine|acceptable|welcome|bonus|extension|such as|for (?:example|instance)|e\.g|already|know|knows|familiar|understand|prerequisites?|prior|so far|have (?:\w+ )?(?:seen|met|covered|learn\w+|had|done|used)|(?:last|next|previous) \w+|later|earlier|before|after|prepar\w+|needed|necessary|need not|(?:is|are) (?:covered|allowed)|comes?)\b/;
const OTHER_PART = /\b(?:tests?|starter|statement|template|hints?|input|graphs?|paths?|routes?)\b[^,;:]*$/;
const NEGATION =
  /\b(?:no|not|never|without|avoid\w*|instead|rather|than|neither|nor|cannot|unlike|except|replac\w+|versus|vs)\b|n't/;
const ONE_PART =
  /`\w|\w\(|\b(?:first|second|third|one|other|another) (?:function|method|part|task|version|of)\b|\bonce\b/;

/** The topics of these sentences, and the sentences without them. In a list, each is read as an opening one. */
export function findTopics(sentences: readonly string[], isList: boolean): { asked: Asked[]; rest: string[] } {
  const found: Asked[] = [];
  const rest = sentences.map((quote, at) => {
    const sentence = quote.toLowerCase().replace(/`(for|while|if|else|switch|struct|enum)`/g, '$1');
    const places: { topic: Topic; start: number; end: number }[] = [];
    let marked = sentence;
    for (const topic of TOPICS)
      for (const pattern of [topic.term, topic.homonym].filter((each) => each !== undefined))
        for (const { 0: term, index: start } of sentence.matchAll(whole(pattern))) {
          const end = start + term.length;
          if (marked.slice(start, end).includes(MARK)) continue;
          if (pattern === topic.homonym && !isTerm(sentence.slice(0, start), sentence.slice(end))) continue;
          places.push({ topic, start, end });
          marked = marked.slice(0, start) + MARK.repeat(term.length) + marked.slice(end);
        }
    for (const { topic, start, end } of places) {
      const stance = stanceOf(marked.slice(0, start), marked.slice(end), at === 0 || isList);
      if (stance) found.push({ topic, stance, quote });
    }
    return marked;
  });
  return { asked: [...Map.groupBy(found, ({ topic }) => topic).values()].flatMap((own) => settle(own, found)), rest };
}

function whole({ source }: RegExp): RegExp {
  return new RegExp(`\\b(?:${source})\\b`, 'g');
}

/** Not "sets of cards", "switch off" or "classes are held". */
function isTerm(before: string, after: string): boolean {
  return IN_LIST.test(before) && !/^ (?:of|off|on|up|the|an?|between|each)\b/.test(after);
}

function stanceOf(before: string, after: string, isOpening: boolean): Stance | undefined {
  const clause = before.split(/[;:] (?=.)|\bbut /).at(-1) ?? '';
  const whole = clause + MARK + (after.split(/;/)[0] ?? '');
  if (BANNED_BEFORE.test(before) || BANNED_AFTER.test(after)) {
    if (OTHER_PART.test(clause) || /\b(?:need\w*|necessary|required)\b/.test(whole)) return undefined;
    const isSoft =
      ONE_PART.test(before + after) ||
      /\b(?:prefer\w*|ideally|try|possible|unless|except|other than|inside|within|more than|only)\b/.test(whole);
    return isSoft ? 'discouraged' : 'forbidden';
  }
  if (NEGATION.test(clause) || OTHER_PART.test(clause.replace(/standard input|input and output/, ''))) return undefined;
  const isAsked = ASKED.test(clause) && (isOpening || !/^\W*(?:an? |the )?$/.test(clause.replaceAll(MARK, '')));
  const isAlternative = /\bor (?:\w+ ){0,2}$/.test(before) || /^(?:, (?!and )[^,.]{1,25})*,? or\b/.test(after);
  if (isAlternative || HEDGE.test(isAsked && isOpening ? clause : whole)) return undefined;
  if (
    isAsked ||
    (/\b(?:writ|defin|implement)\w+ (?:an?|one|their own) (?:\w+ )?$/.test(clause) && isOpening) ||
    /^ (?:exercise|task|problem|practice|drill)/.test(after)
  )
    return 'demanded';
  return isOpening ? 'wanted' : undefined;
}

/** A brief that both asks for something and bans it means different parts of the exercise. */
function settle(own: readonly Asked[], all: readonly Asked[]): Asked | [] {
  const having = (...stances: Stance[]): Asked | undefined =>
    stances.flatMap((stance) => own.filter((each) => each.stance === stance))[0];
  const [wanted, banned] = [having('demanded', 'wanted'), having('forbidden', 'discouraged')];
  const wantsALoop = all.some(
    ({ topic, stance }) => ['for', 'while', 'do-while'].includes(topic.name) && stance === 'demanded',
  );
  if (banned && (wanted || (banned.topic.name === 'loops' && wantsALoop))) return [];
  return wanted ?? banned ?? [];
}
