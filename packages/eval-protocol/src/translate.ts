import { existsSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import { encodeText, isFolder, isInside, shellWord, type Tree, toJson, toJsonLines } from '@exgen/files';
import { runFolder } from '@exgen/ledger';
import { isSecretName } from '@exgen/process';
import { count, ExgenError, type Isolation } from '@exgen/protocol';
import { stringify } from 'yaml';
import { z } from 'zod';
import { type Rows, readDataset } from './dataset.ts';
import { type Generation, readGeneration } from './generation.ts';
import { HydraConfig } from './hydra/config.ts';
import { formatTime } from './hydra/interpolate.ts';
import { planReward } from './reward/plan.ts';
import { OUTPUTS_FILE, type Outputs, TRANSLATIONS } from './translation.ts';

export interface EvalOptions {
  configName: string;
  /** Default: `conf`. */
  configPath?: string;
  overrides: readonly string[];
  /** Default: the config's name and the time. */
  id?: string;
  isolation?: Isolation;
}

interface Translation {
  id: string;
  folder: string;
  files: Tree;
  /** Absolute. */
  outputs: string[];
  warnings: string[];
  /** Throws unless replies could be scored here. */
  checkReward(signal: AbortSignal): Promise<void>;
}

/** Makes the files of an ordinary study from a config of eval-protocol. It writes nothing. */
export async function translate(options: EvalOptions, now = new Date()): Promise<Translation> {
  const { configName, configPath = 'conf', isolation = 'sandbox' } = options;
  const config = new HydraConfig(resolve(configPath), configName, options.overrides, now);
  const name = toId(basename(configName).replace(/\.ya?ml$/, ''), 40);
  const id = options.id ?? freeId(`${name}-${formatTime('%Y%m%d-%H%M%S', now)}`);
  const folder = resolve(TRANSLATIONS, basename(runFolder(id)));
  const projects = [...new Set([process.cwd(), dirname(resolve(configPath))])];
  if (config.get('agent.type', z.string()))
    throw new ExgenError('input', 'exgen asks a model for one reply, and runs no agent. Remove the key "agent".');

  const generation = config.get('generation.enabled', z.boolean()) === false ? undefined : readGeneration(config);
  if (!generation) config.ignore('generation');
  const functionPath = config.get('reward.function_path', z.string());
  const rows = readDataset(config, projects, { generates: !!generation, hasReward: !!functionPath });
  const reward = await planReward(config, functionPath, { projects, folder, isolation, maxTests: rows.maxTests });
  const outputs = readOutputs(config, now, rows.file);
  const cases = `${basename(rows.file).replace(/\.\w+(\.gz)?$/, '')}.jsonl`;
  const system = generation
    ? {
        id: toId(basename(generation.model.model), 64),
        adapter: 'llm',
        parameters: { ...generation.model, prompt_file: './prompt.md' },
      }
    : { id: 'stored-replies', adapter: 'replay', parameters: { from: './replies.jsonl' } };
  const benchmark = {
    id: name,
    task: 'solution',
    dataset: `./dataset/${cases}`,
    repetitions: generation?.repetitions,
    seed: config.get('seed', z.int()),
    concurrency: generation?.concurrency,
    isolation,
    systems: [system],
    evaluators: [reward.evaluator],
  };
  const unread = config.unread();
  // First, since a key that was given in place of its variable's name must not be printed as one.
  refuseSecrets(config, JSON.stringify([benchmark, outputs, rows.cases.map((each) => each.system_prompt)]));
  if (generation) requireKey(generation, rows, options);

  const from = (path: string | null): string | null =>
    path && isInside(process.cwd(), path) ? relative(folder, path) : path;
  const texts = {
    'benchmark.yaml': stringify(benchmark),
    [`dataset/${cases}`]: toJsonLines(rows.cases),
    [OUTPUTS_FILE]: toJson({ results: from(outputs.results), preview: from(outputs.preview) }),
    ...(generation ? { 'prompt.md': '{{brief}}' } : { 'replies.jsonl': toJsonLines(rows.samples) }),
  };
  return {
    id,
    folder,
    files: new Map(Object.entries(texts).map(([path, text]) => [path, encodeText(text)])),
    outputs: [outputs.results, outputs.preview].filter((path) => path !== null),
    warnings: [
      ...(unread.length > 0 ? [`These keys have no effect: ${unread.join(', ')}.`] : []),
      ...(generation ? [] : ['No model is asked. The scores are those of the replies stored in the dataset.']),
    ],
    checkReward: reward.check,
  };
}

function readOutputs(config: HydraConfig, now: Date, dataset: string): Outputs {
  const folder = config.get('hydra.run.dir', z.string()) ?? formatTime('outputs/%Y-%m-%d/%H-%M-%S', now);
  const taken = [dataset];
  const outputPath = (key: string, fallback: string): string | null => {
    const name = config.get(key, z.string(), fallback);
    if (!name) return null;
    const path = resolve(folder, name);
    if (taken.includes(path) || isFolder(path))
      throw new ExgenError('input', `${key} names a folder, the dataset or the other result file. Choose another.`);
    taken.push(path);
    return path;
  };
  return {
    results: outputPath('output.results_file', 'eval_results.jsonl'),
    preview: outputPath('output.preview_pairs_file', 'preview_input_output_pairs.jsonl'),
  };
}

/** Stored replies are never scored unasked: whoever forgot the key would take them for the model's. */
function requireKey({ model }: Generation, { cases, samples }: Rows, options: EvalOptions): void {
  if (!model.api_key_env || process.env[model.api_key_env]?.trim()) return;
  const { configName, configPath, overrides, isolation } = options;
  const command = [
    ...(configPath ? ['--config-path', configPath] : []),
    ...['--config-name', configName],
    ...(isolation ? ['--isolation', isolation] : []),
    ...overrides.filter((each) => !/^\W*generation\./.test(each)),
    'generation.enabled=false',
  ].map(shellWord);
  const stored = `\nTo score the ${count(cases.length, 'reply', 'replies')} stored in the dataset instead, with no key and no model:\n  exgen run ${command.join(' ')}`;
  throw new ExgenError(
    'environment',
    `Asking ${model.model} needs the variable ${model.api_key_env}, which is not set. Export it (exgen reads no .env file), or choose another endpoint with generation.base_url=URL.${samples.length === cases.length ? stored : ''}`,
  );
}

function refuseSecrets(config: HydraConfig, saved: string): void {
  for (const [name, value] of config.variables) {
    if (isSecretName(name) && value.length >= 8 && saved.includes(JSON.stringify(value).slice(1, -1)))
      throw new ExgenError(
        'input',
        `The config would put the value of ${name} into the run's files. Name the variable under reward.env or generation.api_key_env instead.`,
      );
  }
}

function toId(text: string, longest: number): string {
  const name = text.replace(/[^\w-]+/g, '-').replace(/^[_-]+/, '');
  return name.slice(0, longest) || 'eval';
}

function freeId(wanted: string, number = 1): string {
  const id = number > 1 ? `${wanted}-${number}` : wanted;
  return existsSync(runFolder(id)) || existsSync(resolve(TRANSLATIONS, id)) ? freeId(wanted, number + 1) : id;
}
