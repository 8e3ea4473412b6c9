import { join } from 'node:path';
import { parseJson, type Tree } from '@exgen/files';
import type { Allowance, Execution } from '@exgen/process';
import type { Finding } from '@exgen/protocol';
import { z } from 'zod';
import { BUILD_ALLOWANCE } from '../core/suite/build.ts';
import type { PreparedFramework } from '../core/suite/framework.ts';
import { describeExit, EVENTS, notBuilt, readEvents } from '../core/suite/report.ts';
import { SOURCE } from './manifest.ts';
import type { Request, Settings } from './runner/messages.ts';
import { RUNNER_HOME } from './runner-files.ts';
import { checkReport, type TestSources } from './test-sources.ts';

/** Gives the server its requests and replies on descriptors 3 and 4, and leaves stdin and stdout to the tests. */
const REDIRECT = ['/bin/sh', '-c', 'exec "$@" 3<&0 4>&1 </dev/null >&2', 'sh'];
/** The runner's own memory is not the program's. */
const RUNNER_BYTES = 768 * 2 ** 20;
/** For a server to end an overdue run itself, before the supervisor ends the server. */
const GRACE_MS = 400;

const Reply = z.object({
  needsBuild: z.boolean().optional(),
  timeMs: z.int().min(0).optional(),
  isOverdue: z.boolean().optional(),
  isSpent: z.boolean().optional(),
});
type Answer = Execution & Omit<z.infer<typeof Reply>, 'timeMs'>;

interface TestServer {
  /** Node or Bun, with its options. */
  engine: readonly string[];
  env?: Record<string, string>;
  /** The one of `files` to start. */
  script: string;
  files: Tree;
  /** It ends a run at the time limit, where it can. */
  keepsTime?: boolean;
  settings: Omit<Settings, 'files' | 'otherFiles'>;
  sources: TestSources;
}

/** Runs each variant in a server of `runner/`, which stays for the next one. */
export function runInServer(server: TestServer): PreparedFramework['run'] {
  const { engine, script, keepsTime, files, settings, sources } = server;
  const EXGEN_SETTINGS = JSON.stringify({ ...settings, files: sources.files, otherFiles: sources.otherFiles });
  const env = { NODE_ENV: 'test', ...server.env, EXGEN_SETTINGS };
  // The supervisor starts a new server when its command changes, so no two suites have the same one.
  let identity = crypto.randomUUID();
  return async (sandbox, variant, allowance) => {
    const { select = null, seed = 0, shuffle = false, failFast = false } = variant;
    const own = [...variant.files.keys()].filter((path) => SOURCE.test(path));
    const argv = [...REDIRECT, ...engine, join(sandbox.root, RUNNER_HOME, script), identity];
    const ask = async (step: Request['step'], { timeMs, memoryBytes, outputBytes }: Allowance): Promise<Answer> => {
      const request: Request = { step, sources: own, select, seed, shuffle, failFast, timeMs };
      const limits = {
        timeMs: timeMs + (keepsTime ? GRACE_MS : 0),
        memoryBytes: memoryBytes + RUNNER_BYTES,
        outputBytes,
      };
      const execution = await sandbox.call({ argv, env }, request, limits, { files, result: EVENTS });
      const reply = Reply.safeParse(parseJson(execution.stdout.toString())).data;
      if (reply?.isSpent) identity = crypto.randomUUID();
      return { ...execution, ...reply, excess: execution.excess ?? (reply?.isOverdue ? 'time' : null) };
    };
    let execution = await ask('both', allowance);
    if (execution.needsBuild) {
      const errors = buildErrorsOf(await ask('build', BUILD_ALLOWANCE));
      if (errors.length > 0) return notBuilt(errors);
      execution = await ask('test', allowance);
    }
    return checkReport(readEvents(execution.result ?? (await sandbox.get(EVENTS)), execution), sources, variant);
  };
}

function buildErrorsOf(build: Execution): Finding[] {
  if (build.excess) return [{ message: `The build was stopped at its ${build.excess} limit.` }];
  if (build.stdout.length === 0)
    return [{ message: `The build ${describeExit(build)}.\n${build.stderr.slice(-1000)}` }];
  return readEvents(build.result, build).buildErrors;
}
