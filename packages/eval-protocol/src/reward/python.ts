import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { encodeText, isIgnored, parseJson } from '@exgen/files';
import { findPython } from '@exgen/languages';
import { environmentFor, runProcess, Sandbox } from '@exgen/process';
import { ExgenError, ToolVersions } from '@exgen/protocol';
import { z } from 'zod';
import { groundTruthJson, jsonWith } from '../row.ts';
import type { CallReward } from './parameters.ts';

const RUNNER = join(import.meta.dirname, 'runner');

// The evaluator's timeout is the limit on time.
const LIMITS = { timeMs: 2 ** 31 - 1, memoryBytes: 3 * 2 ** 30, outputBytes: 64 * 2 ** 20 };

const VARIABLES = {
  PYTHONHASHSEED: '0',
  // eval-protocol imports LiteLLM, which without a network retries a download in a thread, and can deadlock its import.
  LITELLM_LOCAL_MODEL_COST_MAP: 'True',
};

const Report = z.object({ result: z.unknown().optional(), error: z.string().optional(), versions: ToolVersions });

/** The function may run the reply itself, so all of it runs in the sandbox, with copies of only its own files. */
export const callPython: CallReward = async ({ module, function: name, params, files, isolation }, judged) => {
  const python = await findPython();
  await using sandbox = new Sandbox({ isolation, mounts: python.mounts });
  await sandbox.reset();
  await sandbox.put(
    new Map([
      ['home/call_reward.py', readFileSync(join(RUNNER, 'call_reward.py'))],
      ...files.flatMap(visibleFiles).map((path) => [join('work', path), readFileSync(path)] as const),
    ]),
  );
  const request = jsonWith(
    { module, function: name, params, messages: judged?.messages ?? null },
    'ground_truth',
    judged ? groundTruthJson(judged.subject) : 'null',
  );
  const [script, report] = ['home/call_reward.py', 'report/reward.json'] as const;
  const { excess, code, signal, stderr } = await sandbox.exec(
    {
      argv: [python.executable, '-B', join(sandbox.root, script), join(sandbox.root, report)],
      env: { PYTHONPATH: [join(sandbox.root, 'work'), ...python.path].join(':'), ...VARIABLES },
    },
    LIMITS,
    encodeText(request),
  );
  console.error(stderr);
  if (excess) throw new Error(`The reward passed the sandbox's limit on ${excess}.`);
  const { data } = Report.safeParse(parseJson((await sandbox.get(report))?.toString() ?? ''));
  if (!data) throw new Error(`The reward ended without an answer (${signal ?? `exit code ${code}`}).`);
  if (data.error !== undefined) throw new Error(data.error);
  return { answer: data.result, evidence: { toolchains: { python: python.version, ...data.versions } } };
};

/** The files of a project that importing a module may load, from the project's folder. None is executed. */
export async function pythonFiles(project: string, module: string): Promise<string[]> {
  const { stdout, stderr } = await runProcess({
    command: [(await findPython()).executable, '-I', '-B', join(RUNNER, 'list_imports.py'), module],
    cwd: project,
    env: environmentFor({ env: [], secrets: [] }),
  });
  const { data } = z.array(z.string()).safeParse(parseJson(stdout.text()));
  if (!data) throw new ExgenError('environment', `The imports of ${module} could not be listed.\n${stderr.text()}`);
  return data;
}

/** Secrets are kept in files such as `.env`, so no name with a leading dot enters the sandbox. */
function visibleFiles(path: string): string[] {
  if (basename(path).startsWith('.') || isIgnored(basename(path))) return [];
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => visibleFiles(join(path, name))) : [path];
}
