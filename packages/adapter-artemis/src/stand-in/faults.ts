import { ExgenError, suggest } from '@exgen/protocol';
import { problem, type RouteResponse, STEPS, type Step } from './http.ts';

const REFUSALS: Record<string, RouteResponse> = {
  quota: problem(429, 'generationTokenBudgetExceeded'),
  busy: problem(429, 'generationAdmissionBusy'),
  full: problem(503, 'generationCapacityUnavailable'),
  limited: { status: 429, headers: { 'retry-after': '1' }, body: 'Too many requests' },
  garbled: { status: 200, body: '<html>Down for maintenance</html>' },
};
const KINDS = ['lost', 'dropped', 'expired', ...Object.keys(REFUSALS)];

export interface InjectedFault {
  step: Step;
  /** `lost`: the step is taken, and its answer lost. `dropped`: it is not taken. `expired`: every login ends before it. */
  kind: string;
  /** How many more requests it meets. */
  times: number;
}

/** Reads `STEP=KIND`, which fails once, or `STEP=KIND:TIMES`. */
export function parseFault(text: string): InjectedFault {
  const [, name = '', kind = '', times = '1'] = /^([\w-]+)=(\w+)(?::(\d+))?$/.exec(text) ?? [];
  const wrong = (why: string): ExgenError => new ExgenError('input', `"${text}" is not a known fault. ${why}`);
  const step = STEPS.find((each) => each === name);
  if (!name) throw wrong('Write STEP=KIND or STEP=KIND:TIMES, such as start=lost.');
  if (!step) throw wrong(`There is no step ${name}. ${suggest(name, STEPS)}`);
  if (!KINDS.includes(kind) && !/^[45]\d\d$/.test(kind))
    throw wrong(`Its kind is a status from 400 to 599, or one of ${KINDS.join(', ')}.`);
  return { step, kind, times: Number(times) };
}

/** Uses up one fault of this step. */
export function takeFault(faults: readonly InjectedFault[], step: Step): string | undefined {
  const fault = faults.find((each) => each.step === step && each.times > 0);
  if (fault) fault.times--;
  return fault?.kind;
}

/** The answer that stands in place of the step, if the fault is of that sort. */
export function faultResponse(kind = ''): RouteResponse | undefined {
  return Number(kind) ? problem(Number(kind)) : REFUSALS[kind];
}
