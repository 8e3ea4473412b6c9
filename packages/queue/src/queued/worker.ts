import { availableParallelism, homedir, hostname } from 'node:os';
import { describeEnvironment } from '@exgen/ledger';
import { checkSecrets, createMask } from '@exgen/process';
import type { Controls } from '@exgen/protocol';
import { type Call, formatDuration } from '@exgen/protocol';
import type { Duty, Perform } from '@exgen/queue';
import { type CatalogueOptions, checkTools, findEntry, readCatalogue } from './catalogue.ts';
import { EvaluatorJob, SystemJob, Terms } from './messages.ts';
import { callEvaluator, callSystem } from './perform.ts';

export interface WorkerOptions extends CatalogueOptions {
  /** A Redis URL. */
  queue: string;
  concurrency?: number;
}

export interface Worked {
  worker: string;
  tries: number;
  evaluations: number;
}

/** Runs the programs of these configs for whatever run on the queue needs them, until it is stopped. */
export async function runWorker(
  configs: readonly string[],
  options: WorkerOptions,
  { stop, reporter }: Controls,
): Promise<Worked> {
  const catalogue = readCatalogue(configs, options);
  const programs = catalogue.map(({ program }) => program);
  checkSecrets(programs, reporter);
  const mask = createMask(programs);
  const worked = { worker: `${hostname()}:${process.pid}`, tries: 0, evaluations: 0 };

  /** What goes wrong while a worker is stopped or cut off is our fault, whatever it looks like. */
  const conclude = (what: string, call: Call<unknown>, duty: Duty): Call<unknown> => {
    const why = call.fault && duty.interruption();
    const end: Call<unknown> = why
      ? { ...call, fault: 'interrupted', detail: `The worker ${worked.worker} ${why}` }
      : call;
    reporter.say?.(`${what}: ${end.fault ?? 'done'} after ${formatDuration(end.wall_time_ms ?? 0)}`);
    return end;
  };

  const accept = async (sent: unknown): Promise<Perform> => {
    const terms = Terms.parse(sent);
    const entry = await findEntry(catalogue, terms, options.isolation ?? 'sandbox');
    const { program, folder } = entry;
    const environment = await describeEnvironment(terms.kind === 'system' ? 'generate' : 'evaluate');
    const workplace = { environment, folders: [folder, homedir()].filter((each) => each !== '/') };
    if ('adapter' in program)
      return async (value, duty) => {
        const job = SystemJob.parse(value);
        const { call, ...files } = await callSystem({ ...entry, program }, job, terms.isolation, mask, duty);
        if (job.request.operation === 'generate') worked.tries++;
        const what = 'attempt_id' in job.request ? job.request.attempt_id : `describe ${program.id}`;
        return { call: conclude(what, call, duty), ...files, workplace };
      };
    return async (value, duty) => {
      const job = EvaluatorJob.parse(value);
      checkTools(entry.toolchains, terms);
      const call = await callEvaluator({ ...entry, program }, job, terms.isolation, mask, duty);
      if (call.response?.verdict !== 'error') Object.assign(entry.toolchains, call.response?.toolchains);
      worked.evaluations++;
      return { call: conclude(`${program.id} on ${job.case.id}`, call, duty), workplace };
    };
  };

  const { serveQueue } = await import('../worker.ts');
  await serveQueue({
    url: options.queue,
    name: worked.worker,
    concurrency: options.concurrency ?? availableParallelism(),
    stop,
    voice: reporter,
    accept,
  });
  return worked;
}
