/** One mistake in a user's file. */
export interface Problem {
  file: string;
  line?: number;
  message: string;
  suggestion?: string;
}

/** `input`: the user's files or arguments are wrong. `environment`: they are fine, but this machine is not ready. */
export type ErrorKind = 'input' | 'environment';

/** A failure that the user can act on. Anything else that is thrown is a bug in exgen. */
export class ExgenError extends Error {
  override readonly name = 'ExgenError';
  readonly kind: ErrorKind;
  readonly problems: readonly Problem[];

  constructor(kind: ErrorKind, message: string, problems: readonly Problem[] = []) {
    super(message);
    this.kind = kind;
    this.problems = problems;
  }
}

const MOST_SHOWN = 50;

/** Its message shows the first few, since one wrong column is a mistake in every row. */
export function problemsError(problems: readonly Problem[]): ExgenError {
  const more = problems.length > MOST_SHOWN ? [`And ${problems.length - MOST_SHOWN} more.`] : [];
  return new ExgenError('input', [...problems.slice(0, MOST_SHOWN).map(formatProblem), ...more].join('\n'), problems);
}

/** Lists all the problems that a verification found, under a headline. */
export function notVerified(headline: string, problems: readonly Problem[]): ExgenError {
  return new ExgenError('input', `${headline}:\n${problems.map(formatProblem).join('\n')}`);
}

/** For one mistake in a user's file. */
export function fileError(file: string, message: string, suggestion?: string, line?: number): ExgenError {
  return problemsError([{ file, line, message, suggestion }]);
}

export function formatProblem({ file, line, message, suggestion }: Problem): string {
  return `${file}${line === undefined ? '' : `:${line}`}: ${message}${suggestion ? ` ${suggestion}` : ''}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or SQLite error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** Refuses stored data that a later exgen wrote. */
export function requireKnownFormat(subject: string, format: unknown, newest: number): void {
  if (typeof format === 'number' && format > newest)
    throw new ExgenError(
      'input',
      `${subject} has format ${format}, and this exgen reads up to ${newest}. Upgrade exgen.`,
    );
}

/** The result of `work`, or undefined if it throws an `ExgenError`. Any other error is a bug, and is thrown on. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof ExgenError) return undefined;
    throw error;
  }
}
