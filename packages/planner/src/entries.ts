import { isSecretName } from '@exgen/process';
import {
  type Adapter,
  type BuiltIns,
  digestJson,
  durationMs,
  type Evaluator,
  type EvaluatorConfig,
  Operation,
  type PlannedEvaluator,
  type PlannedSystem,
  type SystemConfig,
} from '@exgen/protocol';
import type { Resolved } from './config.ts';
import { namedFiles, portable } from './named-files.ts';

const DEFAULT_TIMEOUT = '5m';

type Program = Omit<PlannedSystem, 'digest' | 'adapter' | 'supports' | 'reconcile'>;

export function planSystem(
  entry: Resolved<SystemConfig>,
  folder: string,
  builtIns: BuiltIns,
  before?: PlannedSystem,
): PlannedSystem {
  const builtIn = builtIns.adapters.find(({ name }) => name === entry.adapter);
  const program = planProgram(entry, folder, builtIn, before);
  const own = {
    adapter: builtIn ? { name: builtIn.name, version: builtIn.version } : null,
    supports: Operation.options.filter((operation) =>
      builtIn ? builtIn[operation] : entry.supports.includes(operation),
    ),
    // Absent when off, since a `false` would change the digest.
    ...(entry.reconcile && { reconcile: true as const }),
  };
  return { ...program, ...own, digest: programDigest(withoutPace(program, builtIn), own, folder) };
}

export function planEvaluator(
  entry: Resolved<EvaluatorConfig>,
  folder: string,
  builtIns: BuiltIns,
  before?: PlannedEvaluator,
): PlannedEvaluator {
  const builtIn = builtIns.evaluators.find(({ name }) => name === entry.evaluator);
  const program = planProgram(entry, folder, builtIn, before);
  const timeout = entry.timeout ?? (builtIn ? undefined : DEFAULT_TIMEOUT);
  const evaluator = builtIn ? { name: builtIn.name, version: builtIn.version } : null;
  return {
    ...program,
    evaluator,
    // No part of the identity: passing it is an `error`, never a verdict, so raising it changes none.
    timeout_ms: timeout === undefined ? null : durationMs(timeout),
    digest: programDigest(withoutPace(program, builtIn), { evaluator }, folder),
    declared_digest: programDigest(
      withoutPace({ ...program, parameters: entry.parameters }, builtIn),
      { evaluator: entry.evaluator },
      folder,
    ),
  };
}

function planProgram(
  entry: Resolved<SystemConfig | EvaluatorConfig>,
  folder: string,
  builtIn?: Adapter | Evaluator,
  before?: Program,
): Program {
  const { id, version = null, command = null, env, secrets, resolved: parameters } = entry;
  const files = namedFiles({ ...entry, parameters }, folder, builtIn?.pathParameters ?? [], before?.files);
  const named = (builtIn?.secretsOf?.(parameters) ?? []).filter((name) => ![...env, ...secrets].includes(name));
  const plain = (builtIn?.variablesOf?.(parameters) ?? []).filter((name) => ![...env, ...secrets].includes(name));
  return {
    id,
    version,
    command,
    env: [...env, ...named.filter(isSecretName), ...plain].sort(),
    secrets: [...secrets, ...named.filter((name) => !isSecretName(name))].sort(),
    files,
    parameters,
  };
}

function withoutPace(program: Program, builtIn?: Adapter | Evaluator): Program {
  const kept = Object.entries(program.parameters).filter(([key]) => !builtIn?.paceParameters?.includes(key));
  return { ...program, parameters: Object.fromEntries(kept) };
}

function programDigest({ files, ...program }: Program, own: object, folder: string): string {
  const [executable = ''] = program.command ?? [];
  const named = [...Object.keys(files), ...(executable.includes('/') ? [executable] : [])];
  const contents = Object.entries(files).map(([path, digest]) => `${portable(path, folder, named)} ${digest}`);
  return digestJson({
    ...program,
    ...own,
    command: portable(program.command, folder, named),
    parameters: portable(program.parameters, folder, named),
    files: contents.sort(),
  });
}
