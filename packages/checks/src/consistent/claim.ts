import type { Declaration } from '@exgen/languages';
import type { Location } from '@exgen/protocol';
import type { Declared } from './program.ts';

export const STATEMENT = 'statement.md';

export type Side = 'statement' | 'starter' | 'tests';

/** What a part of the exercise says about a declaration of the solution. */
export interface Claim extends Omit<Declared, 'kind'> {
  side: Side;
  /** A bare name may be that of anything. */
  kind?: Declaration['kind'];
  /** It is `declared` in source, a diagram or test.json; `stated` as what a sentence or row is about; or `mentioned`. */
  form: 'declared' | 'stated' | 'mentioned';
  /** It may be a call, which can leave optional arguments out and names them as it likes. */
  mayBeCall?: boolean;
  /** Its parameters may come in any order. */
  isUnordered?: boolean;
}

export function inStatement(form: Claim['form'], line: number): Pick<Claim, 'side' | 'form' | keyof LineRange> {
  return { side: 'statement', form, file: STATEMENT, line, endLine: line };
}

export type Category =
  | 'name'
  | 'return-type'
  | 'attribute-type'
  | 'method-parameters'
  | 'constructor-parameters'
  | 'visibility'
  | 'hidden-name'
  | 'task-test';

export interface Mismatch {
  category: Category;
  /** Mismatches of one category about the same subject are one finding. */
  subject: string;
  isSure: boolean;
  message: string;
  places: LineRange[];
  /** The declaration of the solution that it is about. */
  target?: Declared;
  /** The two types, where one type for another is all that differs. */
  change?: string;
}

export interface LineRange {
  file: string;
  line: number;
  endLine?: number;
}

export function toLocation({ file, line, endLine }: LineRange): Location {
  return { file, line, end_line: endLine ?? line };
}

export function displayName({ kind, name, owner }: Pick<Claim, 'kind' | 'name' | 'owner'>): string {
  if (kind === 'constructor') return `the constructor of \`${name}\``;
  return `\`${owner ? `${owner}.` : ''}${name}\``;
}

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}
