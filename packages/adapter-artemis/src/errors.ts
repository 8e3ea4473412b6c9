import { parseJson, valueAt } from '@exgen/files';
import { messageOf } from '@exgen/protocol';
import { z } from 'zod';

/** No usable answer came, so the request may or may not have taken effect. */
export class NoAnswer extends Error {}

/** Nothing can work until someone acts. */
export class Misconfigured extends Error {}

const text = z.string().optional().catch(undefined);

const ProblemBody = z
  .object({
    errorKey: text,
    message: text,
    title: text,
    fieldErrors: z.array(z.object({ field: text })).catch([]),
  })
  .catch({ fieldErrors: [] });

/** An answer that is not a success. */
export class Refusal extends Error {
  readonly status: number;
  readonly key: string | undefined;
  readonly retryAfterMs: number;

  constructor(request: string, { status, headers }: Response, body: string) {
    const json = parseJson(body);
    const { errorKey, message, title, fieldErrors } = ProblemBody.parse(json);
    const named = [message, headers.get('x-artemisapp-error')].find((each) => each?.startsWith('error.'));
    const key = (errorKey ?? named?.slice('error.'.length))?.slice(0, 100);
    const plain = json === undefined && !body.trimStart().startsWith('<') ? body : '';
    const details = [title ?? plain, ...fieldErrors.map(({ field }) => field), headers.get('location')];
    const detail = details.filter(Boolean).join(' ').replace(/\s+/g, ' ').slice(0, 300);
    super(`Artemis answered ${request} with ${status}${key ? ` ${key}` : ''}${detail ? ` (${detail})` : ''}.`);
    this.status = status;
    this.key = key;
    this.retryAfterMs = 1000 * (Number(headers.get('retry-after')) || 0);
  }
}

export function isRefusal(error: unknown, ...statuses: number[]): error is Refusal {
  return error instanceof Refusal && statuses.includes(error.status);
}

/** Whether waiting may help. */
export function isTransient(error: unknown): boolean {
  if (!(error instanceof Refusal)) return error instanceof NoAnswer;
  return error.status >= 500 || ([408, 429].includes(error.status) && error.key !== 'generationTokenBudgetExceeded');
}

/** Whether the request is known to have started nothing. A bare 5xx may come from a proxy, after the work began. */
export function startedNothing(error: unknown): error is Refusal {
  return error instanceof Refusal && (error.status < 500 || (error.status === 503 && error.key !== undefined));
}

/** Whether every other attempt would meet the same error. */
export function shouldHalt(error: unknown): boolean {
  return error instanceof Misconfigured || (error instanceof Refusal && !isTransient(error) && error.status !== 409);
}

const ADVICE: Record<string, string> = {
  generationTokenBudgetExceeded: 'The token quota of the last 24 hours is used up. Resume later.',
  generationCapacityUnavailable: 'No sandbox is free. Some builds have none until an administrator sets them up.',
  unsupportedGenerationLanguage: 'Check project_type: some builds generate only for Maven, others only for Gradle.',
  generationHarnessUnsupported: 'This build generates only for Gradle with Ares 2. Check project_type.',
  hyperionDisabled: 'Ask an administrator to switch Hyperion on.',
  403: 'The account must be an instructor of the course, and exports must be switched on.',
  410: 'This server has retired the staged flow. Use "mode: whole".',
};

export function explain(error: unknown): string {
  if (!(error instanceof Refusal)) return messageOf(error);
  return `${error.message} ${valueAt(ADVICE, [error.key ?? '']) ?? ADVICE[error.status] ?? ''}`.trim();
}
