import type { Callable } from '@exgen/languages';

export interface ResultClaim {
  /** `result` is what one statement gives or prints, and `output` what all of the example prints. */
  kind: 'result' | 'output' | 'error';
  /** The value or the text; for an error, its message. */
  text: string;
  /** The class of the error. */
  error?: string;
  /** `exact` text is the value and no more. A `marked` one follows "returns" or an arrow, and a `bare` one nothing. */
  form: 'exact' | 'marked' | 'bare';
  /** It may be meant otherwise, so a disagreement only warns. */
  isDoubtful?: boolean;
  /** The statement says "returns", so it does not speak of a change of state. */
  isReturned?: boolean;
  isApproximate?: boolean;
  tolerance?: number;
  /** It is about this variable, after the statement has run. */
  about?: string;
}

/** Code as the statement gives it. Without code or claim, it stands for something that was left out. */
export interface Snippet {
  line: number;
  code: string;
  claim?: ResultClaim;
}

/** Entries that run in order, and share their variables. */
export interface Example {
  entries: Snippet[];
  /** That of every claim, and of the assertions among the entries. */
  isDoubtful?: boolean;
  /** `inferred`: the statement gives only arguments. */
  origin: 'code' | 'prose' | 'inferred';
}

/** What the solution offers to examples. */
export interface Solution {
  language: string;
  extension: string;
  lineComment: string;
  callables: Callable[];
  names: ReadonlySet<string>;
  varies: boolean;
  source: string;
}

/** The text has a call of one of its functions or classes. */
export function callsSolution(text: string, { names, callables }: Solution): boolean {
  return [...text.matchAll(/(\w+)\(/g)].some(
    ([, name = '']) => names.has(name) || callables.some((each) => each.name === name),
  );
}

/** The result of comparing one claim with the solution. */
export interface ExampleResult {
  line: number;
  example: string;
  /** What the statement says, and what the solution does, as words that follow a subject. */
  said: string;
  actual: string;
  /** A disagreement that is in doubt is `unsure`. */
  match: 'same' | 'unsure' | 'differs';
}
