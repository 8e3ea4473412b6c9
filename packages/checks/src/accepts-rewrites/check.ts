import type { Tree } from '@exgen/files';
import { type MayRename, REWRITES, type RewriteKind, rewrite } from '@exgen/languages';
import { type Finding, listSome } from '@exgen/protocol';
import { type CheckResult, defineCheck, NO_SOURCE, SOLUTION_FAILS } from '../check.ts';
import type { CheckContext } from '../context.ts';
import { unifiedDiff } from '../diff.ts';
import { runFailureFindings } from '../findings.ts';
import { codeTokens, distinctWords, joinedText, type Source, withText } from '../sources.ts';
import { readBlocks, spansInBlock } from '../statement/blocks.ts';

const MOST_PRIVATE_NAMES = 12;

const WORDS: Record<RewriteKind, string> = {
  layout: 'other spacing',
  comments: 'other comments',
  locals: 'other names for local variables',
  privates: 'another name for',
};

const ACCEPTED: CheckResult = {
  status: 'pass',
  message: 'The tests accept the solution with other spacing, comments and private names.',
};

/** Whether the tests spell a name out. */
type IsNamed = (name: string) => boolean;

interface Refusal {
  findings: Finding[];
  /** The fault is the tests', and cannot be the rewrite's. */
  isProven: boolean;
}

/** Would a student pass who wrote the same program in other words? */
export const acceptsRewrites = defineCheck({
  id: 'accepts-rewrites',
  summary: 'The tests refuse a correct solution that is written differently.',
  async run(context) {
    if ((await context.solutionRun())?.status !== 'passed') return SOLUTION_FAILS;
    const { solution, starter } = await context.assignment();
    if (solution.length === 0) return { status: 'skip', message: NO_SOURCE };
    const isFree = await freeNames(context.bundle.statement ?? '', starter);
    const isNamed = namedBy(context.bundle.tests);
    const attempt = (kinds: readonly RewriteKind[], mayRename: MayRename): Promise<Refusal | undefined> =>
      tryRewrite(context, solution, kinds, mayRename, isNamed);
    // One run settles the usual case.
    if (!(await attempt(REWRITES, isFree))) return ACCEPTED;
    if (await isFlaky(context)) return { status: 'skip', message: 'The solution itself does not pass every time.' };

    const refusals: (Refusal | undefined)[] = [];
    for (const kind of REWRITES.filter((each) => each !== 'privates')) refusals.push(await attempt([kind], isFree));
    for (const name of await privateNames(solution, isFree, isNamed))
      refusals.push(await attempt(['privates'], (each) => each === name));
    const proven = refusals.filter((refusal) => refusal?.isProven).flatMap((refusal) => refusal?.findings ?? []);
    if (proven.length > 0)
      return {
        status: 'fail',
        message: 'The tests refuse a rewrite that keeps what the solution does.',
        findings: proven,
      };
    const doubtful = refusals.flatMap((refusal) => refusal?.findings ?? []);
    if (doubtful.length === 0) return ACCEPTED;
    return {
      status: 'warn',
      message: 'A rewrite fails, but it may have changed what the solution does.',
      findings: doubtful,
    };
  },
});

/** A name that the student is given is no longer theirs to choose. A word of the prose does not name a variable. */
async function freeNames(statement: string, starter: readonly Source[]): Promise<MayRename> {
  const shown = (await readBlocks(statement)).flatMap((block) =>
    block.kind === 'code' ? block.text : spansInBlock(block).map(({ code }) => code),
  );
  const variables = distinctWords(
    [...shown, ...starter.flatMap((source) => codeTokens(source).map(({ text }) => text))].join(' '),
  );
  const members = distinctWords([statement, ...starter.map(({ text }) => text)].join(' '));
  return (name, kind) => !(kind === 'locals' ? variables : members).has(name.replace(/^#/, ''));
}

async function tryRewrite(
  context: CheckContext,
  sources: readonly Source[],
  kinds: readonly RewriteKind[],
  mayRename: MayRename,
  isNamed: IsNamed,
): Promise<Refusal | undefined> {
  let files = context.bundle.solution;
  const changes: { source: Source; text: string }[] = [];
  const renamed: string[] = [];
  for (const source of sources) {
    let { text } = source;
    for (const kind of kinds) {
      const rewritten = await rewrite(source.path, text, kind, mayRename);
      text = rewritten.text;
      renamed.push(...rewritten.renamed);
    }
    if (text !== source.text) changes.push({ source, text });
    files = withText(files, source.path, text);
  }
  const [change] = changes;
  const run = change && (await context.run({ name: 'solution', files, timeLimitMs: context.timeLimitMs }));
  if (!change || !run || run.status === 'passed') return undefined;

  const failures = runFailureFindings(run);
  const isInTests = failures.some(({ file }) => !file?.startsWith('solution/'));
  const isBroken = run.status === 'did-not-build' && failures.some(({ file }) => file?.startsWith('solution/'));
  const what = kinds.map((kind) =>
    kind === 'privates' ? `${WORDS[kind]} ${listSome([...new Set(renamed)])}` : WORDS[kind],
  );
  const finding = {
    message: `The solution fails with ${what.join(', ')}.`,
    category: kinds.length === 1 ? kinds[0] : undefined,
    file: `solution/${change.source.path}`,
    diff: unifiedDiff(change.source.text, change.text),
  };
  return {
    findings: [finding, ...failures.slice(0, 3)],
    isProven: run.status !== 'timeout' && isInTests && !isBroken && (renamed.length === 0 || renamed.some(isNamed)),
  };
}

/** Only a name that the tests spell out can be what they depend on. */
async function privateNames(sources: readonly Source[], isFree: MayRename, isNamed: IsNamed): Promise<string[]> {
  const names: string[] = [];
  for (const { path, text } of sources) names.push(...(await rewrite(path, text, 'privates', isFree)).renamed);
  return [...new Set(names)].filter(isNamed).slice(0, MOST_PRIVATE_NAMES);
}

/** `\b` and `\s` in a pattern, and the class in a mangled `_Class__name`, must not hide a name. */
function namedBy(tests: Tree): IsNamed {
  const text = joinedText(tests);
  const words = distinctWords(`${text}\n${text.replace(/\\\w|\b_[A-Z][A-Za-z0-9]*(?=__)/g, ' ')}`);
  return (name) => words.has(name.replace(/^#/, ''));
}

async function isFlaky(context: CheckContext): Promise<boolean> {
  const { bundle, timeLimitMs } = context;
  return (await context.run({ name: 'solution', files: bundle.solution, timeLimitMs }))?.status !== 'passed';
}
