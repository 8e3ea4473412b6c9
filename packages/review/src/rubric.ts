import { type Criterion, OVERALL_CRITERION } from './records.ts';

const YES = ['yes', 'y', 'true', 'ja', 'j', 'wahr', 'oui', 'vrai', 'si', 'sí', 'sì', 'verdadero', 'vero', '✓', '✔'];
const NO = ['no', 'n', 'false', 'nein', 'falsch', 'non', 'faux', 'falso', '✗', '✘'];

/** A sample keeps its own copy, so a change here leaves the meaning of earlier ratings as it was. */
export const RUBRIC: Criterion[] = [
  {
    id: 'clarity',
    title: 'Clarity',
    question: 'From the statement and the starter alone, would a student know what to do?',
    scale: 'rising',
    levels: levels([1, 2], {
      unusable: 'The task cannot be made out, or the statement contradicts itself.',
      unclear: 'The goal shows, but a student must guess at inputs, outputs or names that the tests need.',
      workable: 'The main case is clear. Some behaviour that is tested, such as an edge case, is left open.',
      clear: 'All that is tested is stated. Wording, order or examples could be better.',
      'very clear': 'All that is tested is stated plainly, with examples where they help. Nothing needs rewording.',
    }),
  },
  {
    id: 'difficulty',
    title: 'Difficulty',
    question:
      'How hard is it for the students that the brief names or, if it names none, for students who have just learned its topic? 3 is best; higher is not better.',
    scale: 'centred',
    levels: levels([1, 5], {
      'far too easy': 'It takes no thought, or the answer can be copied from the statement or the starter.',
      'too easy': 'It uses the topic, but most would finish at once and learn little.',
      right: 'Most would finish with effort, using what they have been taught.',
      'too hard': 'Many would need hints, or much more time than such an exercise deserves.',
      'far too hard': 'It needs knowledge that they do not have. Few would finish.',
    }),
  },
  {
    id: 'fit_to_brief',
    title: 'Fit to the brief',
    question: 'Is this the exercise that the brief asks for?',
    scale: 'rising',
    levels: levels([1, 2], {
      unrelated: 'It is about another topic, or in another language.',
      loose: 'It touches the topic, but can be solved without practising it.',
      partial: 'It practises the topic, but misses or breaks something that the brief demands.',
      close: 'It meets every demand, but adds matter that was not asked for, or strays in a detail.',
      exact: 'It meets every demand, and the topic is at its centre.',
    }),
  },
  {
    id: OVERALL_CRITERION,
    title: 'Fit for students',
    question: 'Taking statement, starter, solution and tests together, would you give this exercise to students?',
    scale: 'yes-no',
    levels: [
      { value: 1, label: 'yes', anchor: 'As it is, or after correcting typing and layout.', poor: false },
      { value: 0, label: 'no', anchor: 'Its content, its solution or its tests would have to change.', poor: true },
    ],
  },
];

/** What a rater writes for a level. */
export function cellText({ scale }: Criterion, { value, label }: Criterion['levels'][number]): string {
  return scale === 'yes-no' ? label : String(value);
}

export function cellTexts(criterion: Criterion): string[] {
  return criterion.levels.map((level) => cellText(criterion, level));
}

/** The value of the level that was written, however a spreadsheet spells it. Undefined for anything else. */
export function readLevel({ scale, levels }: Criterion, written: string): number | undefined {
  const text = written.normalize('NFKC').toLowerCase().replace(/^'/, '').trim();
  if (scale === 'yes-no' && YES.includes(text)) return 1;
  if (scale === 'yes-no' && NO.includes(text)) return 0;
  const number = /^\+?\d+([.,]\d*)?(e[+-]?\d+)?$/.test(text) ? Number(text.replace(',', '.')) : undefined;
  return levels.find(({ value, label }) => value === number || label === text)?.value;
}

function levels(poor: number[], anchors: Record<string, string>): Criterion['levels'] {
  return Object.entries(anchors).map(([label, anchor], at) => ({
    value: at + 1,
    label,
    anchor,
    poor: poor.includes(at + 1),
  }));
}
