import { availableParallelism, homedir, hostname } from 'node:os';
import { describeEnvironment } from '@exgen/ledger';
import { checkSecrets, createMask } from '@exgen/process';
import { type Controls, formatDuration } from '@exgen/protocol';
import { Requirements } from '../jobs.ts';
import { type CatalogueOptions, checkTools, findProgram, readCatalogue } from './catalogue.ts';
import { callEvaluator, callSystem } from './perform.ts';
import { type Processor, serveQueues } from './serve.ts';

export interface WorkerOptions extends CatalogueOptions {
  /** A Redis URL. */
  queue: string;
  concurrency?: number;
}

/** Runs the programs of these configs for whatever run on the queue needs them, until it is stopped. */
export async function runWorker(
  configs: readonly string[],
  options: WorkerOptions,
  { stop, reporter }: Controls,
): Promise<{ worker: string; tries: number; evaluations: number }> {
  const catalogue = readCatalogue(configs, options);
  const programs = catalogue.map(({ program }) => program);
  checkSecrets(programs, reporter);
  const [mask, worker] = [createMask(programs), `${hostname()}:${process.pid}`];
  const made = { tries: 0, evaluations: 0 };

  const accept = async (sent: unknown): Promise<Processor> => {
    const requirements = Requirements.parse(sent);
    const allowed = await findProgram(catalogue, requirements, options.isolation ?? 'sandbox');
    const { program, folder } = allowed;
    const environment = await describeEnvironment('adapter' in program ? 'generate' : 'evaluate');
    const workplace = { environment, folders: [folder, homedir()].filter((each) => each !== '/') };
    return async (job, lock, signal) => {
      checkTools(allowed.toolchains, requirements);
      const context = { job, lock, signal, mask, isolation: requirements.isolation };
      const { label, call, ...files } = await ('adapter' in program
        ? callSystem({ ...allowed, program }, context)
        : callEvaluator({ ...allowed, program }, context));
      if ('evaluator' in program) made.evaluations++;
      else if (job.data.request.operation === 'generate') made.tries++;
      // What goes wrong while a worker is stopped or cut off is our fault, whatever it looks like.
      const why = lock.lost.aborted ? 'was cut off from the queue' : stop.cancel.aborted && 'was stopped';
      const ended =
        call.fault && why ? { ...call, fault: 'interrupted', detail: `The worker ${worker} ${why}.` } : call;
      reporter.say?.(`${label}: ${ended.fault ?? 'done'} after ${formatDuration(call.wall_time_ms ?? 0)}`);
      return { worker, workplace, call: ended, ...files };
    };
  };
  const concurrency = options.concurrency ?? availableParallelism();
  await serveQueues({ url: options.queue, name: worker, concurrency, stop, reporter, accept });
  return { worker, ...made };
}
