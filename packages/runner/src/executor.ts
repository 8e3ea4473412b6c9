import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { changedFiles } from '@exgen/files';
import { callBuiltIn, callProcess, environmentFor, type Mask } from '@exgen/process';
import {
  type Adapter,
  type AdapterContext,
  type AdapterRequest,
  AdapterResponse,
  type Call,
  type DescribeRequest,
  DescribeResponse,
  digestBytes,
  hexOf,
  type Isolation,
  type PlannedSystem,
  RecoverResponse,
} from '@exgen/protocol';
import type { z } from 'zod';

/** One call of an adapter. It is plain JSON, and holds no secret's value. */
export interface AdapterJob<Request = AdapterRequest | DescribeRequest> {
  system: PlannedSystem;
  request: Request;
  isolation: Isolation;
  timeout_ms?: number;
  traceparent?: string;
  /** Where the adapter is to send its spans. */
  traces_endpoint?: string;
}

/** Runs jobs, here or elsewhere, and never touches the ledger. A job settles only once its adapter is dead. */
export interface AdapterExecutor {
  call(job: AdapterJob<AdapterRequest>, signal: AbortSignal): Promise<Call<RecoverResponse>>;
  describe(job: AdapterJob<DescribeRequest>, signal: AbortSignal): Promise<Call<DescribeResponse>>;
}

/** Marks the processes of a try. A copy of the run has other paths, so it never claims those of the original. */
export function tagOf(outputFolder: string): string {
  return hexOf(digestBytes(outputFolder)).slice(0, 32);
}

export function localAdapterExecutor(folder: string, adapters: readonly Adapter[], mask: Mask): AdapterExecutor {
  const execute = async <Response>(
    { system, request, isolation, timeout_ms, traceparent, traces_endpoint }: AdapterJob,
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
    if (changed.length > 0) {
      const detail = `${changed.join(', ')} changed while the run went on. Undo that, or start a new run.`;
      return { fault: 'cannot-start', detail, response: null, wall_time_ms: null, log: '' };
    }
    if (system.command) {
      const tag = 'output_dir' in request ? tagOf(request.output_dir) : undefined;
      return callProcess(request, { ...options, command: system.command, cwd: folder, env, tag });
    }
    const adapter = adapters.find(({ name }) => name === system.adapter?.name);
    const lines: string[] = [];
    const context = { folder, env, isolation, log: (line: string) => void lines.push(`${line}\n`) };
    const call = await callBuiltIn((stop) => answer(adapter, request, { ...context, signal: stop }), options);
    return { ...call, log: mask.text(lines.join('')) + call.log };
  };
  return {
    call: (job, signal) =>
      execute(job, signal, job.request.operation === 'recover' ? RecoverResponse : AdapterResponse),
    describe: (job, signal) => execute(job, signal, DescribeResponse),
  };
}

/** A built-in's folder may hold every candidate of the run, which is too much to hash for each try. */
function withoutFolders(files: PlannedSystem['files'], folder: string): PlannedSystem['files'] {
  const isFile = (path: string): boolean | undefined =>
    statSync(resolve(folder, path), { throwIfNoEntry: false })?.isFile();
  return Object.fromEntries(Object.entries(files).filter(([path]) => isFile(path)));
}

async function answer(
  adapter: Adapter | undefined,
  request: AdapterJob['request'],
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
