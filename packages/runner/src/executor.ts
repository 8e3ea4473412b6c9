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
  type Grant,
  hexOf,
  type Isolation,
  type PlannedSystem,
  RecoverResponse,
} from '@exgen/protocol';
import type { z } from 'zod';
import { mindingDisk } from './disk.ts';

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

/** With `refusal` when the output was refused where it was made, and so did not reach `output_dir`. */
export type AdapterCall = Call<RecoverResponse> & { refusal?: string };

/** Room for one call. */
export interface Seat {
  /** Of a seat on another machine, whose job outlives this process. It is recorded with the try. */
  grant?: Grant;
  /** Settles only once the adapter is dead, or with undefined when it was cancelled and that is not known. */
  call(job: AdapterJob<AdapterRequest>, signal: AbortSignal): Promise<AdapterCall | undefined>;
  /** Once the call is recorded, or when none will be made. */
  release?(): void;
}

/** Runs jobs, here or elsewhere, and never touches the ledger. */
export interface AdapterExecutor {
  /** Waits for room, which is no part of any try. Undefined when `signal` aborts first. */
  reserve(system: PlannedSystem, isolation: Isolation, signal: AbortSignal): Promise<Seat | undefined>;
  /** The seat of an earlier runner's grant. Its `call` follows the job that was given then. */
  rejoin?(grant: Grant): Seat;
  describe(job: AdapterJob<DescribeRequest>, signal: AbortSignal): Promise<Call<DescribeResponse>>;
}

/** Marks the processes of a try. A copy of the run has other paths, so it never claims those of the original. */
export function tagOf(outputFolder: string): string {
  return hexOf(digestBytes(outputFolder)).slice(0, 32);
}

/** This machine always has room, so the executor is its own seat. */
export function localAdapterExecutor(
  folder: string,
  adapters: readonly Adapter[],
  mask: Mask,
): AdapterExecutor & { call(job: AdapterJob<AdapterRequest>, signal: AbortSignal): Promise<AdapterCall> } {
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
  const call = (job: AdapterJob<AdapterRequest>, signal: AbortSignal): Promise<AdapterCall> =>
    mindingDisk(job.request.output_dir, mask, () =>
      execute(job, signal, job.request.operation === 'recover' ? RecoverResponse : AdapterResponse),
    );
  return {
    call,
    reserve: async () => ({ call }),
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
