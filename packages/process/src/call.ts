import { isMapping, parseJson, valueAt } from '@exgen/files';
import { type Call, type Fault, formatDuration, formatIssues, messageOf, parseWith } from '@exgen/protocol';
import type { z } from 'zod';
import type { Mask } from './mask.ts';
import { OUTPUT_LIMITS, type ProcessEnding, type ProcessOptions, runProcess } from './run-process.ts';
import { startStopwatch } from './stopwatch.ts';

export interface CallOptions<Response> {
  schema: z.ZodType<Response>;
  mask: Mask;
  signal: AbortSignal;
  timeoutMs?: number;
}

const STDOUT_LOGGED = 16 * 1024;

/** One request to one process. The response is all of its stdout or, failing that, the last line. */
export async function callProcess<Response>(
  request: unknown,
  options: CallOptions<Response> & Pick<ProcessOptions, 'command' | 'cwd' | 'env' | 'tag'>,
): Promise<Call<Response>> {
  const { schema, mask, timeoutMs } = options;
  const { ending, stdout, stderr, wallTimeMs } = await runProcess({
    ...options,
    input: `${JSON.stringify(request)}\n`,
  });
  const printed = stdout.text().trim();
  const answer = parseJson(printed) ?? parseJson(printed.slice(printed.lastIndexOf('\n') + 1));
  const { response, mistake } = readAnswer(answer, schema, mask);
  const silence = printed === '' ? 'It printed no response.' : mistake;
  const [fault, detail] = wordEnding(ending, timeoutMs) ?? (mistake ? ['invalid-response', silence] : [null, null]);
  const unread = !mistake || printed === '' ? '' : `\n[stdout]\n${mask.text(printed).slice(-STDOUT_LOGGED)}\n`;
  return { fault, detail, response, wall_time_ms: wallTimeMs, log: `${stderr.text(mask)}${unread}` };
}

/** One request to a built-in, with the same endings as a process. What it throws is a crash. */
export async function callBuiltIn<Response>(
  respond: (signal: AbortSignal) => Promise<unknown>,
  { schema, mask, signal, timeoutMs }: CallOptions<Response>,
): Promise<Call<Response>> {
  const deadline = new AbortController();
  // As from AbortSignal.timeout, so that a built-in can tell its deadline from a cancel.
  const timeUp = new DOMException('The time limit was reached.', 'TimeoutError');
  const stopwatch = startStopwatch(timeoutMs, () => deadline.abort(timeUp));
  const end = (fault: Fault | null, detail: string | null, response: Response | null, log = ''): Call<Response> => {
    const stopped = deadline.signal.aborted ? 'timed-out' : signal.aborted && 'cancelled';
    const [finalFault, finalDetail] = (stopped && wordEnding({ kind: stopped }, timeoutMs)) || [fault, detail];
    return {
      fault: finalFault,
      detail: finalDetail,
      response,
      wall_time_ms: stopwatch.stop(),
      log,
    };
  };
  try {
    const { response, mistake } = readAnswer(await respond(AbortSignal.any([signal, deadline.signal])), schema, mask);
    return end(mistake ? 'invalid-response' : null, mistake, response);
  } catch (error) {
    return end('crashed', mask.text(messageOf(error)), null, mask.text((error as Error).stack ?? ''));
  }
}

function readAnswer<Response>(
  answer: unknown,
  schema: z.ZodType<Response>,
  mask: Mask,
): { response: Response | null; mistake: string | null } {
  if (answer === undefined) return { response: null, mistake: 'Neither its stdout nor the last line of it is JSON.' };
  const value = mask.value(answer);
  const parsed = parseWith(schema, value);
  if (parsed.ok) return { response: parsed.value, mistake: null };
  // The rest may still tell what was spent, or that the system must halt.
  for (const { path } of parsed.issues) {
    const parent = valueAt(value, path.slice(0, -1));
    if (isMapping(parent) && path.length > 0) delete parent[String(path.at(-1))];
  }
  return {
    response: schema.safeParse(value).data ?? null,
    mistake: `Its response is not valid: ${formatIssues(parsed.issues)}`,
  };
}

function wordEnding(ending: ProcessEnding, timeoutMs = 0): [Fault, string] | undefined {
  switch (ending.kind) {
    case 'exited':
      return ending.code === 0 ? undefined : ['crashed', `It exited with code ${ending.code}.`];
    case 'signalled':
      return ['crashed', `It was killed by ${ending.signal}.`];
    case 'cannot-start':
      return ['cannot-start', ending.cause];
    case 'timed-out':
      return ['timed-out', `It was stopped at its time limit of ${formatDuration(timeoutMs)}.`];
    case 'cancelled':
      return ['cancelled', 'It was cancelled.'];
    case 'output-limit':
      return ['output-limit', `It was stopped after printing ${OUTPUT_LIMITS.total / 2 ** 20} MiB.`];
  }
}
