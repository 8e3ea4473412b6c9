import type { Brief } from './brief/brief.ts';
import type { BriefWord } from './brief/subject.ts';
import { isListed } from './brief/vocabulary.ts';
import { explain } from './dictionary.ts';
import type { ExerciseTexts } from './exercise.ts';
import { stemOf, wordsIn } from './words.ts';

/** The weight of a brief's words that an exercise must lack to be on something else, and what adds to it. */
const LEAST_LACKING = {
  always: 0.35,
  /** A long brief has more words that are not meant for the exercise. */
  perWordOfBrief: 0.01,
  /** A short statement has little occasion to use them. This much is added up to `TERSE_WORDS`, and half at twice that. */
  terse: 0.7,
};
const TERSE_WORDS = 60;
/** Any word in common makes up for this much. */
const LEAST_SHARED = 0.25;
/** An answer hardly ever lacks a topic that its brief names. */
const TOPIC_WEIGHT = 1.5;
const MOST_KEY_WORDS = 5;
const SHORTEST_PART = 4;

interface Overlap {
  /** What its subject is, beside that of the brief. `none`: the brief hardly has one. */
  verdict: 'same' | 'other' | 'doubtful' | 'none';
  shared: BriefWord[];
  /** Only of the words in which the brief tells its task. */
  lacking: BriefWord[];
}

/** `absentTopics`: how many of the topics that the brief names have left no sign in the exercise. */
export function compareWords(brief: Brief, texts: ExerciseTexts, absentTopics: number): Overlap {
  const [inNames, has] = [stemFinder(texts.names), stemFinder(`${texts.solution} ${texts.tests} ${texts.prose}`)];
  const shared = brief.words.filter(({ stem }) => has(stem) || inNames(stem));
  const lacking = brief.words.filter((word) => word.weight > 0 && !shared.includes(word));
  const credit = shared.reduce((sum, { weight }) => sum + Math.max(weight, LEAST_SHARED), 0);
  const missed = weightOf(lacking) + TOPIC_WEIGHT * absentTopics - credit;
  if (shared.some(({ stem, isRare, weight }) => isRare && (inNames(stem) || (weight > 0 && missed <= 0))))
    return { verdict: 'same', shared, lacking };

  const { always, perWordOfBrief, terse } = LEAST_LACKING;
  const terseness = Math.min(1, TERSE_WORDS / wordsIn(texts.prose).length);
  const least = always + perWordOfBrief * brief.length + terse * terseness;
  // A word that may be said otherwise is not lacking, and counts as half shared.
  const isOther = missed >= least && missed - 1.5 * weightOf(saidOtherwise(lacking, texts)) >= least;
  return { verdict: isOther ? 'other' : missed >= always ? 'doubtful' : 'none', shared, lacking };
}

function weightOf(words: readonly BriefWord[]): number {
  return words.reduce((sum, { weight }) => sum + weight, 0);
}

/** Those that the exercise may say in other words, as "stock" does "inventory". */
function saidOtherwise(words: readonly BriefWord[], texts: ExerciseTexts): BriefWord[] {
  const own = keyWords(texts);
  return words.filter(({ word, isRare }) => isRare && (explainsAny([word], own) || explainsAny(own, [word])));
}

/** It also finds "garden" in "gardener", and "hive" in "beehive". */
function stemFinder(text: string): (stem: string) => boolean {
  const stems = new Set([...new Set(wordsIn(text))].map(stemOf));
  const rare = [...stems].filter((stem) => !isListed(stem));
  const isPart = (part: string, compound: string): boolean =>
    part.length >= SHORTEST_PART && (compound.startsWith(part) || compound.endsWith(part));
  return (stem) => stems.has(stem) || (!isListed(stem) && rare.some((own) => isPart(own, stem) || isPart(stem, own)));
}

/** The rare words that it uses most. */
function keyWords({ names, prose }: ExerciseTexts): string[] {
  const rare = wordsIn(`${names} ${names} ${prose}`).filter((word) => word.length > 2 && !isListed(stemOf(word)));
  return [...Map.groupBy(rare, stemOf).values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_KEY_WORDS)
    .flatMap((forms) => forms.slice(0, 1));
}

function explainsAny(words: readonly string[], others: readonly string[]): boolean {
  const stems = new Set(words.flatMap((word) => wordsIn(explain(word))).map(stemOf));
  return others.some((word) => stems.has(stemOf(word)));
}
