import { encodeText, type Tree, textOf } from '@exgen/files';
import {
  DEFAULT_LANGUAGE,
  detectLanguage,
  fileNameFor,
  type HiddenTestRun,
  isSourceOf,
  runHiddenTests,
} from '@exgen/languages';
import { extractCode } from '@exgen/llm';
import { Duration, durationMs, type ExtractedCode, type HiddenTests, type Isolation } from '@exgen/protocol';
import { z } from 'zod';

export const TestsParameters = z.strictObject({
  time_limit: Duration.optional().describe("For each test. Default: that of the benchmark's harness, or 10s."),
  memory_mb: z
    .int()
    .min(64)
    .max(3072)
    .optional()
    .describe("Default: 1024, and 3072 where the benchmark's harness allows more."),
  max_timeouts: z.int().min(1).optional().describe('After so many, the other tests are not run, and count as failed.'),
  python_packages: z.array(z.string()).default([]).describe('Installed from wheels, such as `numpy==2.2.6`.'),
  reuse_sandbox: z
    .boolean()
    .default(true)
    .describe(
      'A wiped sandbox that no program could harm serves the next candidate. Off, each gets a new one, also without isolation.',
    ),
});

export type ScoreOptions = z.input<typeof TestsParameters> & {
  isolation?: Isolation;
  signal?: AbortSignal;
  stopsAtFailure?: boolean;
};

const [USUAL_TIME_MS, USUAL_MEMORY_MB] = [10_000, 1024];

export interface Score extends HiddenTestRun {
  /** The share of the tests that passed. */
  score: number;
  passed: number;
  total: number;
  /** Why no test ran. */
  fault?: 'truncated' | 'no-code' | 'did-not-build';
  /** The program that was found in a reply, as it was run. */
  extracted?: ExtractedCode;
}

/** Finds the program in a model's reply, and scores it. A `truncated` reply scores 0 without being run. */
export async function scoreReply(
  reply: string,
  hidden: HiddenTests,
  { truncated, ...options }: ScoreOptions & { truncated?: boolean } = {},
): Promise<Score> {
  if (truncated) return unrun('truncated', hidden);
  const found = await extractCode(reply, {
    language: hidden.language,
    function: hidden.style === 'stdin' ? undefined : hidden.function,
  });
  if (!found) return unrun('no-code', hidden);
  const extracted = await asFile(found.code, found.language, hidden);
  const score = await scoreProgram(
    toTree(extracted),
    { ...hidden, language: found.language, isSelfContained: false },
    options,
  );
  return { ...score, extracted };
}

/**
 * Puts a program, as source text or as files, to every test in the sandbox. It throws an `ExgenError` when this
 * machine or the tests are at fault, and never for what the program does.
 */
export async function scoreProgram(
  program: string | Tree,
  hidden: HiddenTests,
  options: ScoreOptions = {},
): Promise<Score> {
  const language =
    hidden.language ??
    (typeof program === 'string' ? undefined : detectLanguage(program.keys())) ??
    DEFAULT_LANGUAGE.id;
  const files =
    typeof program === 'string'
      ? toTree(await asFile(program, language, hidden))
      : withPrompt(program, language, hidden);
  // A body has the prompt before it by now.
  const prompt = hidden.isSelfContained && { prompt: undefined };
  const run = await runHiddenTests(files, { ...hidden, ...prompt, language }, runOptions(hidden, options));
  const [passed, total] = [run.tests.filter(({ status }) => status === 'passed').length, run.tests.length];
  return {
    ...run,
    score: total && passed / total,
    passed,
    total,
    ...(run.buildErrors.length > 0 && { fault: 'did-not-build' }),
  };
}

export function runOptions(
  { timeLimitMs = USUAL_TIME_MS, callLimitMs, memoryMb = USUAL_MEMORY_MB, hasBase }: HiddenTests,
  { isolation = 'sandbox', signal, stopsAtFailure = hasBase, ...parameters }: ScoreOptions,
): Parameters<typeof runHiddenTests>[2] {
  const {
    time_limit,
    memory_mb = memoryMb,
    max_timeouts,
    python_packages,
    reuse_sandbox,
  } = TestsParameters.parse(parameters);
  const stated = time_limit === undefined ? undefined : durationMs(time_limit);
  return {
    isolation,
    signal,
    // Where calls have a limit, that is what the user states.
    timeLimitMs: callLimitMs ? Math.max(timeLimitMs, 2 * (stated ?? 0)) : (stated ?? timeLimitMs),
    callLimitMs: callLimitMs && (stated ?? callLimitMs),
    memoryBytes: memory_mb * 2 ** 20,
    mostTimeouts: max_timeouts,
    stopsAtFailure,
    packages: python_packages,
    reusesSandbox: reuse_sandbox,
  };
}

function unrun(fault: Score['fault'], { tests }: HiddenTests): Score {
  const outcomes = tests.map((_, at) => ({ test: at + 1, status: 'not-run' as const, time_ms: 0 }));
  return { score: 0, passed: 0, total: tests.length, fault, tests: outcomes, buildErrors: [], versions: {} };
}

async function asFile(code: string, language: string, hidden: HiddenTests): Promise<ExtractedCode> {
  return { file: await fileNameFor(language, code), text: continuePrompt(code, hidden) };
}

function toTree({ file, text }: ExtractedCode): Tree {
  return new Map([[file, encodeText(text)]]);
}

function withPrompt(files: Tree, language: string, hidden: HiddenTests): Tree {
  const [only, other] = files.keys().filter((path) => isSourceOf(language, path));
  if (!promptOf(hidden) || !only || other) return files;
  return new Map([...files, [only, encodeText(continuePrompt(textOf(files, only), hidden))]]);
}

function promptOf(hidden: HiddenTests): string | undefined {
  return 'prompt' in hidden ? hidden.prompt : undefined;
}

/** Code that starts indented is the body of the function in which the prompt ends. */
function continuePrompt(code: string, hidden: HiddenTests): string {
  const first = code.split('\n').find((line) => line.trim() !== '' && !line.trim().startsWith('#'));
  const prompt = /^\s/.test(first ?? '') ? promptOf(hidden) : undefined;
  return prompt ? `${prompt.trimEnd()}\n${code}` : code;
}
