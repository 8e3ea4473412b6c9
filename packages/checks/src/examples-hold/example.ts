import type { Callable } from '@exgen/languages';

/**
 * What follows when the solution disagrees. `sure` fails and `doubtful` warns. `guessed` fails if most guessed claims
 * around it hold, which shows that they were read rightly. An `aside` may be no claim at all, and counts only if it holds.
 */
export type Trust = 'sure' | 'guessed' | 'doubtful' | 'aside';

export interface Claim {
  /** `result` is what one statement gives or prints, and `output` what all of the example prints. */
  kind: 'result' | 'output' | 'error';
  /** The value or the text; for an error, its message. */
  text: string;
  /** The class of the error. */
  error?: string;
  /** `exact` text is the value and no more. A `marked` one follows "returns" or an arrow, and a `bare` one nothing. */
  form: 'exact' | 'marked' | 'bare';
  trust: Trust;
  /** The statement says "returns", so it does not speak of a change of state. */
  isReturned?: boolean;
  /** It says "should", so it is what is wanted, even among words on a bug. */
  isDemanded?: boolean;
  isApproximate?: boolean;
  tolerance?: number;
  /** It is about this variable, after the statement has run. */
  about?: string;
}

/** Code as the statement gives it. Without code or claim, it stands for something that was left out. */
export interface Entry {
  line: number;
  code: string;
  claim?: Claim;
}

/** Entries that run in order, and share their variables. */
export interface Example {
  entries: Entry[];
  /** It also holds for the assertions among the entries. */
  trust: Trust;
  /** In prose, a variable of an earlier example may be just a name. `inferred`: the statement gives only arguments. */
  origin: 'code' | 'prose' | 'inferred';
}

/** What the solution offers to examples. */
export interface Solution {
  language: string;
  extension: string;
  callables: Callable[];
  names: ReadonlySet<string>;
  varies: boolean;
  source: string;
}

const TRUSTS: readonly Trust[] = ['sure', 'guessed', 'doubtful', 'aside'];

export function weakest(...trusts: Trust[]): Trust {
  if (trusts.includes('guessed') && trusts.includes('doubtful')) return 'aside';
  return TRUSTS.findLast((trust) => trusts.includes(trust)) ?? 'sure';
}

/** How one claim fared. */
export interface Outcome {
  line: number;
  example: string;
  /** What the statement says, and what the solution does, as words that follow a subject. */
  said: string;
  actual: string;
  match: 'same' | 'unsure' | 'differs';
  trust: Trust;
  /** The claims that were read in the same way share it. */
  group: string;
}
