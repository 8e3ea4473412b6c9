import type { Construct } from '@exgen/languages';
import { listSome } from '@exgen/protocol';
import type { Source } from '../sources.ts';
import type { Asked } from './brief/asked.ts';
import type { Brief } from './brief/brief.ts';
import { type DemandResult, judgeConstruct } from './demands.ts';
import type { Constructs, ExerciseTexts } from './exercise.ts';
import { compareWords } from './overlap.ts';

/** Any exercise may have these without being about them. */
const ORDINARY: readonly Construct[] = ['functions', 'conditionals', 'loops', 'for', 'lists'];
/** A solution with so many others, which its brief does not ask for, is about none of them. */
const MOST_CONSTRUCTS = 7;
/** "No lists" or "no exceptions" may speak of the input, or of something else. */
const SELDOM_BANNED: readonly Construct[] = ['lists', 'maps', 'sets', 'exceptions'];
const MOST_SHOWN = 8;

export interface Reading {
  brief: Brief;
  texts: ExerciseTexts;
  constructs: Constructs;
  solution: readonly Source[];
}

/** The constructs that a brief asks for or bans in plain words, as if its case demanded them. */
export function judgeAskedConstructs({ brief, constructs, solution }: Reading): DemandResult[] {
  return brief.asked.flatMap(({ topic: { construct, signs }, stance, quote }) => {
    const isWanted = stance === 'demanded';
    if (!construct || !constructs.has(construct) || stance === 'wanted' || (isWanted && signs)) return [];
    const { status, what, findings } = judgeConstruct(construct, isWanted, constructs, solution);
    const isSoft = stance === 'discouraged' || (!isWanted && SELDOM_BANNED.includes(construct));
    return {
      status: isSoft && status === 'fail' ? 'warn' : status,
      what,
      findings: findings?.map((each) => ({ ...each, message: `${each.message} The brief says: "${quote}".` })),
    };
  });
}

/** Whether the exercise has anything to do with the brief. Undefined if the brief gives nothing to tell by. */
export function judgeTopic(reading: Reading): DemandResult | undefined {
  const { brief, texts, constructs, solution } = reading;
  // Without a syntax tree, nothing shows that a topic is absent.
  const wanted = brief.asked.filter(({ stance }) => solution.length > 0 && ['demanded', 'wanted'].includes(stance));
  const { shown = [], absent = [] } = Object.groupBy(wanted, (each) => (isShown(each, reading) ? 'shown' : 'absent'));
  const { verdict, shared, lacking } = compareWords(brief, texts, absent.length);
  const list = (items: readonly (Asked | { word: string })[]): string =>
    listSome(
      items.map((each) => ('word' in each ? `"${each.word}"` : each.topic.name)),
      MOST_SHOWN,
    );
  const doubts = [
    ['other', 'doubtful'].includes(verdict) &&
      lacking.length > 0 &&
      `Apart from text that it copies from the brief, the exercise lacks these words of the brief's task: ${list(lacking)}.`,
    absent.length > 0 && `The exercise shows no sign of ${list(absent)}, which the brief names.`,
  ].filter((doubt) => doubt !== false);
  const report = (status: DemandResult['status'], ...messages: string[]): DemandResult => ({
    status,
    what: 'the topic',
    findings: [...messages, ...doubts].map((message) => ({ message, category: 'topic', file: 'statement.md' })),
  });

  if (verdict !== 'same') {
    if (verdict === 'other' || absent.some(({ stance }) => stance === 'demanded')) return report('fail');
    const asksForMore = absent.length > 0 || brief.words.length > Number(brief.namesBasics);
    if (texts.isTrivial && asksForMore && shown.length + shared.length === 0)
      return report(
        'fail',
        `The solution does one small step, and has nothing that the brief names: ${list([...absent, ...brief.words])}.`,
      );
    const unasked = manyUnasked(constructs, wanted);
    if (unasked && wanted.length + brief.words.length > 0)
      return report(
        'fail',
        `The solution has ${unasked.length} constructs that the brief does not ask for (${unasked.join(', ')}), and no subject in common with it.`,
      );
  }
  if (doubts.length > 0) return report('warn');
  const found = [
    ...shown
      .filter(({ topic, stance }) => topic.signs || stance === 'wanted')
      .map(({ topic }) => `signs of ${topic.name}`),
    ...(shared.length > 0 ? [`words of the brief (${list(shared)})`] : []),
  ];
  return found.length > 0 ? { status: 'pass', what: found.join(', ') } : undefined;
}

function isShown({ topic: { construct, signs } }: Asked, { texts, constructs }: Reading): boolean {
  const places = construct && constructs.get(construct);
  if (places?.some(({ isSure }) => isSure || !signs)) return true;
  // What the language has no construct for is done in some other way.
  if (construct && !places) return !texts.isTrivial;
  // In prose, marks and keywords are no code.
  const prose = texts.prose
    .replace(/[^\p{L}]+/gu, ' ')
    .replace(/\b(?:and|or|not|if|for|while|this|new|a set of)\b/gi, '');
  return !!signs && (signs.test(texts.solution) || signs.test(prose));
}

function manyUnasked(constructs: Constructs, wanted: readonly Asked[]): Construct[] | undefined {
  const special = [...constructs].filter(([construct]) => !ORDINARY.includes(construct));
  // One piece of code may go by two names.
  const byPlace = new Map<string, Construct>();
  for (const [construct, places] of special) {
    const first = places.find(({ isSure }) => isSure);
    if (first && !wanted.some(({ topic }) => topic.construct === construct))
      byPlace.set(`${first.path} ${first.start} ${first.end}`, construct);
  }
  return byPlace.size >= MOST_CONSTRUCTS ? [...byPlace.values()] : undefined;
}
