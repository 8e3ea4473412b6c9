import type { Input, Term } from './terms.ts';

/** A test for `exgen strengthen` to write. */
export interface NewTest {
  /** Its name, in lower case. No two tests have the same. */
  words: string[];
  /** For its imports. */
  input: Input;
  lines: TestLine[];
}

/** An expression, which may be stored in a variable or checked. */
export interface TestLine {
  code: string;
  variable?: string;
  expected?: /** `isOrdered`: its order counts, whatever the style says. */
    | { kind: 'value'; value: Term; isOrdered?: boolean }
    /** Without `type`, any error will do. */
    | { kind: 'error'; type: string | undefined }
    /** Compared without regard to the white space at its ends. */
    | { kind: 'printed'; text: string };
}

export interface TestStyle {
  /** Lists are compared in any order. */
  ignoresOrder: boolean;
  /** Floats may differ by this share of the expected value, or of 1 if that is more. */
  tolerance: number;
  /** What the file's first comment says. */
  note: string;
  /** The file is called "strengthened" in the language's manner, with this after it: "" or a number. */
  suffix: string;
}
