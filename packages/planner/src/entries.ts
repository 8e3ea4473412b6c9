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

type Program = Omit<PlannedSystem, 'digest' | 'adapter' | 'supports'>;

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
  };
  return { ...program, ...own, digest: digestOf(program, own, folder) };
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
    digest: digestOf(program, { evaluator }, folder),
    declared_digest: digestOf({ ...program, parameters: entry.parameters }, { evaluator: entry.evaluator }, folder),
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
  return { id, version, command, env: env.toSorted(), secrets: secrets.toSorted(), files, parameters };
}

function digestOf({ files, ...program }: Program, own: object, folder: string): string {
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
