import { CheckContext, type ChecksParameters, type Environment, findUntested, openSearch } from '@exgen/checks';
import type { TestWriter } from '@exgen/exercise';
import { nest, subtree, type Tree } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { testArguments } from './argument-tests.ts';
import { chooseInputs } from './choose.ts';
import { WritingContext } from './context.ts';
import { isOwnFile, type NewFiles, writeTests } from './new-files.ts';
import { testPromises } from './promise-tests.ts';

/** Times the inputs that a check tries. */
const EFFORT = 3;

export interface Strengthening extends NewFiles {
  /** The inputs on which nearly all submissions agree against the solution. No test has them. */
  disputed: { input: string; expected: string; got: string }[];
  /** The untested promises, as quotations, for which no test could be written. */
  untested: string[];
}

/**
 * The tests that a bundle lacks, which the solution has been seen to pass. Those that exgen wrote earlier play no part
 * in the search, so that it finds the same inputs again, and adds none of them twice.
 */
export async function strengthenBundle(
  bundle: Tree,
  parameters: ChecksParameters,
  environment: Environment,
  writer?: TestWriter,
  waived: readonly string[] = [],
): Promise<Strengthening> {
  const earlier = new Map([...subtree(bundle, 'tests')].filter(([path]) => isOwnFile(path)));
  const original = new Map([...bundle].filter(([path]) => !path.startsWith('tests/') || !isOwnFile(path)));
  await using context = new WritingContext(original, parameters, environment, writer);
  if ((await context.solutionRun())?.status !== 'passed')
    throw new ExgenError(
      'input',
      'Its solution does not pass its tests, so it cannot give the expected values. Run exgen check.',
    );
  // First, since the search takes the promises' inputs too.
  const untested = await findUntested(context);
  await using resources = new AsyncDisposableStack();
  const search = await openSearch(context, resources, EFFORT);
  if (!search)
    throw new ExgenError(
      'input',
      'exgen could record no input of its tests that it can vary. It needs io tests, or tests that call the program with plain values.',
    );
  const { witnesses, varied, disputed } = await chooseInputs(context, search);
  const { additions, left } = await testPromises(context, search, untested);
  const tests = [...additions.tests, ...(await testArguments(context, search))];
  // The course leaves these inputs untested on purpose.
  const inputs = [...witnesses, ...varied].filter(
    ({ input }) => !waived.some((text) => search.target.showInput(input).includes(text)),
  );
  const written = await writeTests(context, search, inputs, earlier, { ...additions, tests });
  if (written.tests > 0)
    await requirePass(new Map([...bundle, ...nest(written.files, 'tests')]), parameters, environment);
  const { showInput, showOutcome } = search.target;
  return {
    ...written,
    untested: left,
    disputed: disputed.map(({ witness: { input, outcomes, got } }) => ({
      input: showInput(input),
      expected: showOutcome(outcomes.at(-1) ?? {}),
      got: showOutcome(got),
    })),
  };
}

async function requirePass(bundle: Tree, parameters: ChecksParameters, environment: Environment): Promise<void> {
  await using context = new CheckContext(bundle, undefined, parameters, environment);
  const run = await context.solutionRun();
  if (run?.status === 'passed') return;
  const [cause] = [...(run?.diagnostics ?? []), ...(run?.tests.filter(({ status }) => status !== 'passed') ?? [])];
  throw new ExgenError(
    'input',
    `The solution does not pass the new tests, so none is added. ${cause?.message ?? ''}`.trim(),
  );
}
