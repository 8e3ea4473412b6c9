import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { changedFiles } from '@exgen/files';
import { callBuiltIn, callProcess, environmentFor, failedCall, type Mask } from '@exgen/process';
import {
  type Adapter,
  type AdapterContext,
  type AdapterRequest,
  AdapterResponse,
  type Call,
  type DescribeRequest,
  DescribeResponse,
  digestBytes,
  digestHex,
  type PlannedSystem,
  RecoverResponse,
} from '@exgen/protocol';
import type { z } from 'zod';
import type { AdapterExecutor, AdapterJob } from './adapter-call.ts';
import { withDiskCheck } from './disk.ts';

/** Marks the processes of a try. A copy of the run has other paths, so it never claims those of the original. */
export function processTag(outputFolder: string): string {
  return digestHex(digestBytes(outputFolder)).slice(0, 32);
}

/** Its calls have no try's record, so that a worker of a queue can make them too. */
interface LocalExecutor extends Pick<AdapterExecutor, 'describe'> {
  call(job: AdapterJob, signal: AbortSignal): Promise<Call<RecoverResponse>>;
}

/** Calls adapters on this machine. Commands start in `folder`. */
export function localAdapterExecutor(
  folder: string,
  adapters: readonly Adapter[],
  mask: Mask,
  saveState?: AdapterContext['saveState'],
): LocalExecutor {
  const execute = async <Response>(
    {
      system,
      request,
      isolation,
      timeout_ms,
      traceparent,
      traces_endpoint,
    }: AdapterJob<AdapterRequest | DescribeRequest>,
    signal: AbortSignal,
    schema: z.ZodType<Response>,
  ): Promise<Call<Response>> => {
    const options = { schema, mask, signal, timeoutMs: timeout_ms };
    // A system that lists these under `env` keeps its own.
    const env = {
      ...(traces_endpoint && {
        OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: traces_endpoint,
        OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: 'http/protobuf',
      }),
      ...environmentFor(system, traceparent),
    };
    const changed = changedFiles(system.command ? system.files : withoutFolders(system.files, folder), folder);
    if (changed.length > 0)
      return failedCall(
        'cannot-start',
        `${changed.join(', ')} changed while the run went on. Undo that, or start a new run.`,
      );
    if (system.command) {
      const tag = 'output_dir' in request ? processTag(request.output_dir) : undefined;
      return callProcess(request, { ...options, command: system.command, cwd: folder, env, tag });
    }
    const adapter = adapters.find(({ name }) => name === system.adapter?.name);
    const context = { folder, env, isolation, saveState };
    return callBuiltIn((stop, log) => answer(adapter, request, { ...context, signal: stop, log }), options);
  };
  return {
    call: (job, signal) =>
      withDiskCheck(job.request, mask, () =>
        execute(job, signal, job.request.operation === 'recover' ? RecoverResponse : AdapterResponse),
      ),
    describe: (job, signal) => execute(job, signal, DescribeResponse),
  };
}

/** A built-in's folder may contain every candidate of the run, which is too much to hash for each try. */
function withoutFolders(files: PlannedSystem['files'], folder: string): PlannedSystem['files'] {
  const isFile = (path: string): boolean | undefined =>
    statSync(resolve(folder, path), { throwIfNoEntry: false })?.isFile();
  return Object.fromEntries(Object.entries(files).filter(([path]) => isFile(path)));
}

async function answer(
  adapter: Adapter | undefined,
  request: AdapterRequest | DescribeRequest,
  context: AdapterContext,
): Promise<unknown> {
  try {
    return await (request.operation === 'describe'
      ? adapter?.describe?.(request, context)
      : adapter?.[request.operation]?.(request, context));
  } catch (error) {
    // A built-in is our code, and a fault of ours is not a fault of the system.
    if (request.operation !== 'generate') throw error;
    return { status: 'infrastructure_error', message: String(error) };
  }
}
