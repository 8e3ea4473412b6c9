import { type Tree, textOf } from '@exgen/files';
import { type Call, findLanguage, isInLanguage, readApi } from '@exgen/languages';
import type { ExerciseSettings } from '@exgen/protocol';
import { ANY_ORDER } from '@exgen/witnesses';
import type { CheckContext } from '../context.ts';
import { joinedText } from '../sources.ts';
import { type Block, readBlocks } from '../statement/blocks.ts';
import { callsSolution, type ExampleResult, type Solution } from './example.ts';
import { type Judgement, judgeSteps } from './judge.ts';
import { type Observe, observer, toCalls } from './observe.ts';
import { callInferrer } from './read/inferred.ts';
import { readExamples } from './read/statement.ts';
import { buildScripts, type Script } from './scripts.ts';
import { type Step, StepReader } from './steps.ts';
import type { ClaimOptions } from './values/claimed.ts';

const NAMES_ORDER = /order|sort|first|ascend|descend|alphabet/i;
const SORTS_RESULT = /\)\.(?:sort|toSorted)\(\)|\bsorted\(\w+\(|CountEqual|InAnyOrder/;
const ANY_ANSWER = /\breturn any (?:one )?(?:of|valid)\b/i;
/** Each takes a run of its own. Disagreements after so many only warn. */
const MOST_RETRIED = 6;
/** A call with values, of whose result the text speaks. That need not be in a form that can be checked. */
const CALL_IN_PROSE =
  /(?<![\w.`])\w+\([-\d[({"'][^\n`]{0,200}?\)(?= (?:returns|gives|yields|should (?:return|give)) )/g;
const MOST_IN_PROSE = 8;

/** Runs the examples that call the solution. */
export async function runCallExamples(
  context: CheckContext,
  blocks: Block[],
  settings: ExerciseSettings,
  timeLimitMs: number,
): Promise<ExampleResult[]> {
  const { statement = '', solution: files, tests } = context.bundle;
  const driver = findLanguage(settings.language)?.calls;
  if (!driver) return [];
  const { solution, scripts } = await readScripts(context, blocks, settings.language);
  if (scripts.length === 0) return [];

  await using probe = context.openProbe(settings);
  const observe = observer(probe, files, solution, timeLimitMs);
  const options: ClaimOptions = {
    inAnyOrder: ANY_ORDER.test(statement) || (!NAMES_ORDER.test(statement) && SORTS_RESULT.test(joinedText(tests))),
    numbersAreBooleans: driver.numbersAreBooleans ?? false,
    isInSource: (text) => ['"', "'"].some((quote) => solution.source.includes(quote + text + quote)),
  };
  const isOpen = solution.varies || ANY_ANSWER.test(statement);
  const programs = scripts.map(({ setUps: [setUp = []], steps }) => [...setUp, ...steps]);
  const seen = await observe(programs);
  const outcomes: ExampleResult[] = [];
  let retried = 0;
  for (const [index, script] of scripts.entries()) {
    const judgements = judgeSteps(programs[index] ?? [], seen, script.origin, options);
    const isDisputed = [...judgements.values()].some(({ match }) => match === 'differs');
    const isUnconfirmed = isDisputed && ++retried > MOST_RETRIED;
    if (isDisputed && !isUnconfirmed) await retry(observe, script, judgements, options);
    for (const [{ claim, line, shown }, { match, actual }] of judgements) {
      if (!claim || match === 'unread') continue;
      const said =
        claim.kind === 'error'
          ? `throws ${claim.error ?? 'an error'}${claim.text && `: ${claim.text}`}`
          : `gives ${claim.text.includes('\n') && !/^[[({]/.test(claim.text) ? JSON.stringify(claim.text) : claim.text}`;
      const isDoubtful = claim.isDoubtful || isOpen || isUnconfirmed || startsElsewhere(script, judgements);
      const example =
        shown || script.steps.findLast((step) => step.statement && step.shown && step.line <= line)?.shown;
      outcomes.push({
        line,
        example: example ?? '',
        said,
        actual,
        match: isDoubtful && match === 'differs' ? 'unsure' : match,
      });
    }
  }
  return outcomes;
}

/** The calls of each example, with those that set it up. */
export async function exampleCalls(context: CheckContext, { language }: ExerciseSettings): Promise<Call[][]> {
  if (!findLanguage(language)?.calls) return [];
  const { solution, scripts } = await readScripts(context, await readBlocks(context.bundle.statement ?? ''), language);
  const reader = new StepReader(solution);
  const inProse: Step[][] = [];
  for (const code of new Set(context.bundle.statement?.match(CALL_IN_PROSE)?.slice(0, MOST_IN_PROSE)))
    if (callsSolution(code, solution))
      inProse.push(await reader.read({ entries: [{ line: 0, code }], origin: 'prose' }));
  const all = [...scripts.map(({ setUps: [setUp = []], steps }) => [...setUp, ...steps]), ...inProse];
  return all.map((steps) => toCalls(steps, solution));
}

async function readScripts(
  { bundle }: CheckContext,
  blocks: Block[],
  language: string,
): Promise<{ solution: Solution; scripts: Script[] }> {
  const solution = await readSolution(bundle.solution, language);
  const infer = callInferrer(
    solution,
    bundle.statement ?? '',
    (await readSolution(bundle.starter, language)).callables,
  );
  return { solution, scripts: await buildScripts(readExamples(blocks, solution, infer), solution) };
}

/** Earlier examples may have left state behind, or it may start from another set-up. One that agrees is enough. */
async function retry(
  observe: Observe,
  { setUps, steps, origin }: Script,
  judgements: Map<Step, Judgement>,
  options: ClaimOptions,
): Promise<void> {
  const wrong = (all: Map<Step, Judgement>): number =>
    [...all.values()].filter(({ match }) => match === 'differs').length;
  const alone = async (setUp: Step[], seed: number): Promise<Map<Step, Judgement>> => {
    const program = [...setUp, ...steps];
    return judgeSteps(program, await observe([program], seed), origin, options);
  };
  for (const setUp of setUps) {
    if (wrong(judgements) === 0) return;
    const again = await alone(setUp, 1);
    const changed = [...again].filter(
      ([step, { actual }]) => judgements.get(step)?.match === 'differs' && judgements.get(step)?.actual !== actual,
    );
    const reseeded = changed.some(([, { match }]) => match !== 'same') ? await alone(setUp, 0) : again;
    for (const [step, { match, actual }] of changed) {
      if (match === 'same') judgements.set(step, { match, actual });
      // It depends on the seed of hashing.
      else if (reseeded.get(step)?.actual !== actual) judgements.set(step, { match: 'unsure', actual });
    }
  }
}

/** An example that begins by showing an earlier object in another state has skipped what led there. */
function startsElsewhere(
  { setUps: [setUp = []], steps: [first, ...rest] }: Script,
  judgements: Map<Step, Judgement>,
): boolean {
  const isLook = setUp.length > 0 && rest.length > 0 && /^\w+\.\w+(?:\(\))?$/.test(first?.statement?.code ?? '');
  return !!first && isLook && judgements.get(first)?.match === 'differs' && rest.some(({ claim }) => !claim);
}

async function readSolution(files: Tree, language: string): Promise<Solution> {
  const paths = [...files.keys()].filter((path) => isInLanguage(language, path));
  const apis = (await Promise.all(paths.map((path) => readApi(path, textOf(files, path))))).filter(
    (each) => each !== undefined,
  );
  return {
    language,
    extension: findLanguage(language)?.extensions[0] ?? '',
    lineComment: findLanguage(language)?.syntax?.tokens.commentMark ?? '//',
    callables: apis.flatMap(({ callables }) => callables),
    names: new Set(apis.flatMap(({ names }) => names)),
    varies: apis.some(({ varies }) => varies),
    source: paths.map((path) => textOf(files, path)).join('\n'),
  };
}
