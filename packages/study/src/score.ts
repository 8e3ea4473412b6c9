import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import { type EvaluationEnd, evaluate } from '@exgen/evaluator-host';
import { displayPath, pathDigest, readText, writeFile } from '@exgen/files';
import { isRun, LedgerWriter, runFolder } from '@exgen/ledger';
import {
  type DatasetConfig,
  digestHex,
  digestJson,
  ExgenError,
  fileError,
  type Overrides,
  type Parameters,
  VERSION,
} from '@exgen/protocol';
import { type Generated, generate } from '@exgen/runner';
import { stringify } from 'yaml';
import { BUILT_INS } from './built-ins.ts';
import { planStudy } from './plan.ts';
import { FailingReferences } from './references.ts';
import { begin, pickUp, type StudyControls } from './study.ts';

const CONFIGS = '.exgen/scores';

export interface ScoreOptions extends Omit<DatasetConfig, 'path'>, Pick<Overrides, 'isolation' | 'set' | 'cases'> {
  /** Default: from the files and the options, so that the same command picks up the same run. */
  id?: string;
  repetitions?: number;
  /** The field of the samples to score. */
  field?: string;
  timeLimit?: string;
  /** Only the problems that have samples. */
  partial?: boolean;
  excludeFailing?: boolean;
  concurrency?: number;
}

export interface Scored extends Generated {
  evaluators: EvaluationEnd[];
}

/** Scores files of samples, each as a system of an ordinary run, whose config it writes. */
export async function scoreSamples(
  dataset: string,
  samples: readonly string[],
  options: ScoreOptions,
  controls: StudyControls,
): Promise<Scored> {
  for (const path of [dataset, ...samples])
    if (!existsSync(path)) throw fileError(path, 'There is no such file or folder.', 'Check the path.');
  const { isolation, set, cases, concurrency } = options;
  const paths = [dataset, ...samples].map((path) => [resolve(path), pathDigest(path)]);
  const choices = [configOf('', dataset, samples, options), isolation, set, cases, options.excludeFailing];
  const stamp = digestHex(digestJson([VERSION, BUILT_INS.evaluators.map(({ version }) => version), paths, choices]));
  const id = options.id ?? `${nameOf(samples[0] ?? '')}-${stamp.slice(0, 8)}`;
  const [config, heading] = [
    resolve(CONFIGS, `${basename(runFolder(id))}.yaml`),
    `# Written by "exgen score" (${stamp}).\n`,
  ];
  const flags = { id, isolation, set, cases, pause: false };
  const write = (exclude: ScoreOptions['exclude']): void =>
    writeFile(config, heading + stringify(configOf(id, dataset, samples, { ...options, exclude })));

  const start = async (exclude = options.exclude ?? []): ReturnType<typeof begin> => {
    write(exclude);
    try {
      return await begin(config, flags, controls);
    } catch (error) {
      if (!(error instanceof FailingReferences && options.excludeFailing)) throw error;
      return start([...exclude, ...error.ids]);
    }
  };
  let started: Awaited<ReturnType<typeof begin>> | undefined;
  if (!isRun(runFolder(id))) {
    mkdirSync(dirname(config), { recursive: true });
    try {
      write(options.exclude);
      started = await start([...(options.exclude ?? []), ...(options.partial ? withoutSamples(config, flags) : [])]);
    } catch (error) {
      rmSync(config, { force: true });
      throw withoutPlace(error, config);
    }
  } else if (!existsSync(config) || !readText(config).startsWith(heading))
    throw new ExgenError('input', `The run ${id} was made from other files or options. Choose another --id.`);

  using ledger = started?.ledger ?? new LedgerWriter(runFolder(id));
  const planned = started?.planned ?? pickUp(ledger, config, flags, controls);
  const generated = await generate(ledger, planned, BUILT_INS, flags, controls);
  if (generated.state !== 'finished') return { ...generated, evaluators: [] };
  const selected = ledger.plan().evaluators.map((evaluator) => ({ evaluator }));
  const evaluators = await evaluate(ledger, selected, BUILT_INS, { config, concurrency }, controls);
  return { ...generated, ...(controls.stop.drain.aborted && { state: 'stopped' }), evaluators };
}

function configOf(id: string, dataset: string, samples: readonly string[], options: ScoreOptions): Parameters {
  const { limit, columns, format, encoding, split, start_date, end_date, exclude, field, partial, timeLimit } = options;
  const fromConfig = (path: string): string => relative(CONFIGS, path);
  const names = samples.map(nameOf);
  return {
    id,
    task: 'solution',
    dataset: {
      path: fromConfig(dataset),
      ...{ limit, columns, format, encoding, split, start_date, end_date },
      exclude: exclude?.length ? exclude : undefined,
    },
    repetitions: options.repetitions,
    concurrency: 16,
    systems: samples.map((path, at) => {
      const name = names[at] ?? '';
      const isTaken = names.some((other, place) => place !== at && other.toLowerCase() === name.toLowerCase());
      // A dataset's own solutions are read as the dataset is.
      const reading = resolve(path) === resolve(dataset) ? { limit, columns, format, split } : {};
      const parameters = {
        from: fromConfig(path),
        ...reading,
        encoding,
        partial,
        ...(field && { columns: { completion: field } }),
      };
      return {
        id: isTaken ? `${nameOf(dirname(resolve(path))).slice(0, 16)}-${name}-${at + 1}` : name,
        adapter: 'replay',
        parameters,
      };
    }),
    evaluators: [{ id: 'tests', evaluator: 'tests', parameters: timeLimit && { time_limit: timeLimit } }],
  };
}

/** The cases that one of the files has no sample for. */
function withoutSamples(config: string, flags: Overrides): string[] {
  const { plan, folder } = planStudy(config, flags);
  const ids = plan.cases.map(({ id }) => id);
  const counts = plan.systems.flatMap(
    ({ adapter, parameters }) =>
      BUILT_INS.adapters.find(({ name }) => name === adapter?.name)?.countSamples?.(parameters, folder, ids) ?? [],
  );
  return ids.filter((id) => counts.some(({ byCase }) => !byCase.get(id)));
}

function nameOf(path: string): string {
  const name = basename(resolve(path)).replace(/\.\w+(\.gz)?$/, '');
  return (
    name
      .replace(/[^\w-]+/g, '-')
      .replace(/^[_-]+/, '')
      .slice(0, 40) || 'samples'
  );
}

/** The user wrote no config, so a mistake is not reported at its lines. */
function withoutPlace(error: unknown, config: string): unknown {
  if (!(error instanceof ExgenError)) return error;
  const place = new RegExp(`^${RegExp.escape(displayPath(config))}:\\d+: `, 'gm');
  return new ExgenError(error.kind, error.message.replace(place, ''), error.problems);
}
