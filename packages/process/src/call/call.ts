import { isMapping, parseJson, valueAt } from '@exgen/files';
import { type Call, type Fault, formatDuration, formatIssues, messageOf, parseWith } from '@exgen/protocol';
import type { z } from 'zod';
import { Capture } from '../capture.ts';
import type { Mask } from '../mask.ts';
import { OUTPUT_LIMITS, type ProcessOptions, runProcess } from '../run-process.ts';
import { type CallOutput, masked } from './masked.ts';
import { type CallEnding, timed } from './timed.ts';

interface CallOptions<Response> {
  schema: z.ZodType<Response>;
  mask: Mask;
  signal: AbortSignal;
  timeoutMs?: number;
}

type Invoke = (signal: AbortSignal, stopClock: () => void) => Promise<Omit<CallOutput, 'wallTimeMs'>>;

const STDOUT_LOGGED = 16 * 1024;

/** One request to one process. The response is all of its stdout or, failing that, the last line. */
export function callProcess<Response>(
  request: unknown,
  options: CallOptions<Response> & Pick<ProcessOptions, 'command' | 'cwd' | 'env' | 'tag'>,
): Promise<Call<Response>> {
  return call(options, async (signal, onExit) => {
    const input = `${JSON.stringify(request)}\n`;
    const { ending, stdout, stderr } = await runProcess({
      ...options,
      input,
      signal,
      onExit,
      killAfterMs: options.timeoutMs,
    });
    const printed = stdout.text().trim();
    const answer = parseJson(printed) ?? parseJson(printed.slice(printed.lastIndexOf('\n') + 1));
    return { ending, answer, stdout: printed, log: stderr };
  });
}

/** One request to a built-in, with the same endings as a process. What it throws is a crash. */
export function callBuiltIn<Response>(
  respond: (signal: AbortSignal, log: (line: string) => void) => Promise<unknown>,
  options: CallOptions<Response>,
): Promise<Call<Response>> {
  return call(options, async (signal) => {
    const log = new Capture(OUTPUT_LIMITS.stderrKept);
    let [ending, answer]: [CallEnding, unknown] = [{ kind: 'exited', code: 0 }, undefined];
    try {
      answer = await respond(signal, (line) => log.add(Buffer.from(`${line}\n`)));
    } catch (error) {
      ending = { kind: 'threw', message: messageOf(error) };
      log.add(Buffer.from((error as Error).stack ?? ''));
    }
    return { ending: signal.aborted ? { kind: 'cancelled' } : ending, answer, stdout: '', log };
  });
}

/** A call that brought no response. */
export function failedCall(fault: Fault, detail: string): Call<never> {
  return { fault, detail, response: null, wall_time_ms: null, log: '' };
}

async function call<Response>(
  { schema, mask, signal, timeoutMs }: CallOptions<Response>,
  invoke: Invoke,
): Promise<Call<Response>> {
  const { ending, answer, stdout, log, wallTimeMs } = await masked(mask, timed(timeoutMs, invoke))(signal);
  const { response, mistake } = parseAnswer(answer, stdout, schema);
  const [fault, detail] = describeEnding(ending) ?? [mistake === null ? null : 'invalid-response', mistake];
  const unread = mistake && stdout ? `\n[stdout]\n${stdout.slice(-STDOUT_LOGGED)}\n` : '';
  return { fault, detail, response, wall_time_ms: wallTimeMs, log: log + unread };
}

function parseAnswer<Response>(
  answer: unknown,
  stdout: string,
  schema: z.ZodType<Response>,
): { response: Response | null; mistake: string | null } {
  if (answer === undefined)
    return {
      response: null,
      mistake: stdout ? 'Neither its stdout nor the last line of it is JSON.' : 'It printed no response.',
    };
  const parsed = parseWith(schema, answer);
  if (parsed.ok) return { response: parsed.value, mistake: null };
  // The rest may still tell what was spent, or that the system must halt.
  for (const { path } of parsed.issues) {
    const parent = valueAt(answer, path.slice(0, -1));
    if (isMapping(parent) && path.length > 0) delete parent[String(path.at(-1))];
  }
  return {
    response: schema.safeParse(answer).data ?? null,
    mistake: `Its response is not valid: ${formatIssues(parsed.issues)}`,
  };
}

function describeEnding(ending: CallEnding): [Fault, string] | undefined {
  switch (ending.kind) {
    case 'exited':
      return ending.code === 0 ? undefined : ['crashed', `It exited with code ${ending.code}.`];
    case 'signalled':
      return ['crashed', `It was killed by ${ending.signal}.`];
    case 'threw':
      return ['crashed', ending.message];
    case 'cannot-start':
      return ['cannot-start', ending.cause];
    case 'timed-out':
      return ['timed-out', `It was stopped at its time limit of ${formatDuration(ending.limitMs)}.`];
    case 'cancelled':
      return ['cancelled', 'It was cancelled.'];
    case 'output-limit':
      return ['output-limit', `It was stopped after printing ${OUTPUT_LIMITS.total / 2 ** 20} MiB.`];
  }
}
