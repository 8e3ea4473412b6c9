import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { testsEvaluator } from '@exgen/evaluators';
import { isInside } from '@exgen/files';
import { findPython } from '@exgen/languages';
import { BUN, callProcess, createMask, environmentFor, probeSandbox, unsetVariables } from '@exgen/process';
import { type EvaluatorConfig, EvaluatorResponse, ExgenError, type Isolation, VariableName } from '@exgen/protocol';
import { z } from 'zod';
import type { HydraConfig } from '../hydra/config.ts';
import { DEFAULT_EXECUTION_TIMEOUT, ExecutionTimeout } from './built-in.ts';
import { sourceFiles } from './files.ts';
import type { RewardParameters } from './parameters.ts';
import { SCRIPT_EXTENSIONS } from './typescript.ts';

const LONGEST_SECONDS = 24 * 24 * 3600;
const SPARE_SECONDS = 120;

const FunctionPath = /^([\p{ID_Continue}-]+(?:\.[\p{ID_Continue}-]+)*)[.:](\p{ID_Continue}+)$/u;

interface RewardContext {
  /** Where the function's module may be. */
  projects: readonly string[];
  /** Of the benchmark.yaml. */
  folder: string;
  isolation: Isolation;
  maxTests: number;
}

interface PlannedReward {
  evaluator: z.input<typeof EvaluatorConfig>;
  check(signal: AbortSignal): Promise<void>;
}

/** The evaluator for `reward.function_path` or, without one, the built-in `tests`. */
export async function planReward(
  config: HydraConfig,
  functionPath: string | undefined,
  { projects, folder, isolation, maxTests }: RewardContext,
): Promise<PlannedReward> {
  const perTest = config.get('reward.params.execution_timeout', ExecutionTimeout) ?? DEFAULT_EXECUTION_TIMEOUT;
  const checkMachine = async (): Promise<void> => {
    if (isolation === 'sandbox') await probeSandbox();
    await findPython();
  };
  if (!functionPath)
    return {
      evaluator: { id: 'tests', evaluator: 'tests', parameters: { time_limit: `${perTest}s` } },
      check: checkMachine,
    };

  const found = await findFunction(functionPath, projects);
  const { project } = found;
  const files = [...found.files, ...readMoreFiles(config, project)];
  const params = config.get('reward.params', z.record(z.string(), z.unknown())) ?? {};
  const parameters: RewardParameters = {
    ...found,
    project: relative(folder, project),
    files,
    params,
    isolation,
    python: chosenPython(project),
  };
  const own = found.language === 'typescript' ? (config.get('reward.env', z.array(VariableName)) ?? []) : [];
  const variables = { env: own, secrets: [] };
  // Every test may use up its limit, on a machine that is busy with other replies.
  const usual = Math.min(LONGEST_SECONDS, Math.ceil(SPARE_SECONDS + 3 * maxTests * perTest));
  const timeout = config.get('reward.timeout', z.number().min(0.001).max(LONGEST_SECONDS)) ?? usual;
  const [bun, ...flags] = BUN;
  const command = [Bun.which('bun') ? 'bun' : bun, ...flags, join(import.meta.dirname, 'main.ts')];
  return {
    evaluator: {
      id: 'reward',
      version: `${functionPath} with tests ${testsEvaluator.version}`,
      command,
      env: variables.env,
      files: files.map((file) => relative(folder, resolve(project, file))),
      timeout: `${timeout}s`,
      parameters,
    },
    async check(signal) {
      const [unset] = unsetVariables(variables);
      if (unset) throw new ExgenError('environment', `reward.env names ${unset}, which is not set. Export it.`);
      await checkMachine();
      const { response, detail } = await callProcess(
        { parameters: { ...parameters, project } },
        {
          command,
          cwd: project,
          env: environmentFor(variables),
          schema: EvaluatorResponse,
          mask: createMask([variables]),
          signal,
          timeoutMs: Math.max(timeout, SPARE_SECONDS) * 1000,
        },
      );
      if (response?.verdict !== 'accepted') throw loadError(functionPath, response?.message ?? detail ?? '');
    },
  };
}

/** A script comes before Python, so that a project which is being ported can keep its main.py. */
async function findFunction(
  functionPath: string,
  projects: readonly string[],
): Promise<Omit<RewardParameters, 'params' | 'isolation'>> {
  const [, module, name] = FunctionPath.exec(functionPath) ?? [];
  if (!module || !name)
    throw new ExgenError(
      'input',
      `reward.function_path is "${functionPath}". Write module.function, as in main.evaluate.`,
    );
  const stem = module.replaceAll('.', '/');
  const endings = [...SCRIPT_EXTENSIONS, '.py', '/__init__.py'];
  const { project = process.cwd(), file = '.py' } =
    projects
      .flatMap((project) => endings.map((ending) => ({ project, file: `${stem}${ending}` })))
      .find(({ project, file }) => existsSync(join(project, file))) ?? {};
  const found = file.endsWith('.py')
    ? ({ language: 'python', module } as const)
    : ({ language: 'typescript', module: file } as const);
  return { ...found, project, function: name, files: await sourceFiles(project, found) };
}

/** Kept with the run, so that `resume` finds the same packages. */
function chosenPython(project: string): string | undefined {
  const chosen = process.env.EXGEN_PYTHON || undefined;
  if (!chosen || !existsSync(chosen)) return chosen;
  return isInside(project, resolve(chosen)) ? `./${relative(project, resolve(chosen))}` : resolve(chosen);
}

function readMoreFiles(config: HydraConfig, project: string): string[] {
  return (config.get('reward.files', z.array(z.string())) ?? []).map((name) => {
    const path = relative(project, resolve(project, name));
    if (path && isInside(project, join(project, path)) && !/(^|\/)\./.test(path) && existsSync(join(project, path)))
      return path;
    const rule = 'It must be a file or folder within the project, with no name that starts with a dot.';
    throw new ExgenError('input', `reward.files names ${name}. ${rule}`);
  });
}

function loadError(functionPath: string, message: string): ExgenError {
  const [, lacking] = /No module named '([\w.]+)'/.exec(message) ?? [];
  const advice = !lacking
    ? ''
    : `${functionPath}.`.startsWith(`${lacking}.`) && !lacking.startsWith('eval_protocol')
      ? `\nThe working folder has neither ${lacking}.ts nor ${lacking}.py.`
      : "\nInstall it, and name that Python or venv with --python. Or give reward.function_path=null, for exgen's own scorer.";
  return new ExgenError('input', `The reward ${functionPath} does not load: ${message}${advice}`);
}
