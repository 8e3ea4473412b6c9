import { type CodeStatement, parseStatements } from '@exgen/languages';
import type { Example, ResultClaim, Snippet, Solution } from './example.ts';
import { readCode } from './read/code.ts';
import { construction, impliedObject, spell } from './spelling.ts';
import { isPlain, leadingValue, wholeValue } from './values/value.ts';

/** One statement to run. Without one it is a claim on all output so far or, short of a claim, a gap. */
export interface Step {
  line: number;
  /** As the statement has it. */
  shown: string;
  statement?: CodeStatement;
  claim?: ResultClaim;
  /** It evaluates what the step before it is said to give. */
  isExpectation?: boolean;
  /** It sets up a later example, and is meant to throw. */
  mayThrow?: boolean;
}

const DEEPEST = 3;
const STUB = /\b(?:todo|pass|your code|implement)\b|\.\.\.|notimplemented|unsupportedoperation/i;
const TRUE: ResultClaim = { kind: 'result', text: 'true', form: 'exact' };

/** Reads the entries of examples as code of the solution's language. It remembers the variables that they declare. */
export class StepReader {
  readonly #solution: Solution;
  readonly #declared = new Set<string>();

  constructor(solution: Solution) {
    this.#solution = solution;
  }

  async read({ entries, isDoubtful, origin }: Example): Promise<Step[]> {
    return this.#entries(entries, { isDoubtful, origin, implied: new Set() }, 0);
  }

  async #entries(entries: Snippet[], context: Context, depth: number): Promise<Step[]> {
    const steps: Step[] = [];
    for (const entry of entries) {
      const own = await this.#entry(entry, context, depth);
      steps.push(
        ...own.map((step) => ({
          ...step,
          claim:
            step.claim && !context.hasOwnVersion
              ? { ...step.claim, isDoubtful: step.claim.isDoubtful || context.isDoubtful }
              : undefined,
        })),
      );
    }
    return steps;
  }

  async #entry({ line, code: shown, claim }: Snippet, context: Context, depth: number): Promise<Step[]> {
    if (!shown) return [{ line, shown, claim }];
    const { language, names, callables } = this.#solution;
    const { code, implies } = spell(shown, this.#solution, this.#declared);
    const statements = await this.#parse(code);
    if (!statements) return [{ line, shown }];
    const steps: Step[] = [];
    if (implies && !context.implied.has(implies)) {
      context.implied.add(implies);
      // Nothing says which object is meant, so a new one is a guess.
      if (context.origin === 'prose') return [];
      context.isDoubtful = true;
      steps.push(...(await this.#step(line, '', `${impliedObject(implies)} = ${construction(implies, language)}`)));
    }
    for (const statement of statements) {
      const { body, kind, declares } = statement;
      const isOwn =
        kind === 'definition' &&
        declares.some((name) => names.has(name) || callables.some((each) => each.name === name));
      if (body) {
        const inner = depth < DEEPEST ? readCode(body.text, line + body.row, this.#solution.lineComment) : [];
        steps.push(...(await this.#entries(inner, context, depth + 1)));
      } else if (isOwn) {
        // What follows a whole other version of the function may be about that version.
        if (/\breturn\b|print/.test(shown) && !STUB.test(shown)) context.hasOwnVersion = true;
      } else {
        for (const name of declares) this.#declared.add(name);
        steps.push(
          ...(await this.#claimed({
            line,
            shown,
            statement,
            claim: statement === statements.at(-1) ? claim : undefined,
          })),
        );
      }
    }
    return steps;
  }

  /** Puts the claim on an expression that shows whether it is true. */
  async #claimed(step: Step & { statement: CodeStatement }): Promise<Step[]> {
    const { line, shown, statement, claim } = step;
    const { comparison, value, declares, kind } = statement;
    const isAnswered = claim && (claim.form !== 'bare' || wholeValue(claim.text)?.kind === 'bool');
    const assertion = statement.assertion ?? (comparison && !isAnswered ? { sides: comparison } : undefined);
    if (assertion && claim?.kind === 'error') return [];
    if (assertion && 'error' in assertion)
      return this.#step(line, assertion.code, assertion.code, {
        ...TRUE,
        kind: 'error',
        text: '',
        error: assertion.error || undefined,
      });
    if (assertion) {
      const [left, right] = assertion.sides;
      const isReversed =
        !!wholeValue(left) && (!wholeValue(right) || this.#mentionsSolution(right)) && !this.#isCall(left);
      const [actual, text] = isReversed || (!this.#isCall(left) && this.#isCall(right)) ? [right, left] : [left, right];
      const tolerance = 'tolerance' in assertion ? Number.parseFloat(assertion.tolerance ?? '0') : undefined;
      return this.#step(line, actual, actual, { ...TRUE, text, tolerance });
    }
    if (claim?.kind === 'error' && value) return this.#step(line, shown, value.text, claim);
    const variable = claim?.about ?? (kind !== 'import' && value && claim?.form !== 'exact' ? declares[0] : undefined);
    if (variable && claim)
      return [
        { ...step, claim: undefined },
        ...(await this.#step(line, claim.about ? `${shown}; ${variable}` : shown, variable, claim)),
      ];
    return [step, ...(await this.#expectation(step))];
  }

  async #step(line: number, shown: string, code: string, claim?: ResultClaim): Promise<Step[]> {
    const statements = (await this.#parse(code)) ?? [];
    const steps = statements.map((statement) => ({
      line,
      shown,
      statement,
      claim: statement === statements.at(-1) ? claim : undefined,
    }));
    return [...steps, ...(await this.#expectation(steps.at(-1)))];
  }

  /** A result such as `Point(1, 2)` or `RED` is code too. */
  async #expectation(step: Step | undefined): Promise<Step[]> {
    const { claim, line = 0 } = step ?? {};
    if (claim?.kind !== 'result' || claim.text.includes('\n')) return [];
    const { value, rest = '' } = leadingValue(claim.text) ?? {};
    if (value && isPlain(value) && !/^\s*[*/+]/.test(rest)) return [];
    const [statement, ...more] = (await this.#parse(claim.text)) ?? [];
    const isKnown = (name: string): boolean =>
      this.#solution.names.has(name) || (claim.form === 'exact' && this.#declared.has(name));
    const isCode = statement?.kind === 'expression' && more.length === 0 && statement.variables.some(isKnown);
    return isCode ? [{ line, shown: '', statement, isExpectation: true }] : [];
  }

  #isCall(code: string): boolean {
    return this.#solution.callables.some(({ name, owner }) => name !== owner && code.includes(`${name}(`));
  }

  #mentionsSolution(code: string): boolean {
    return code.match(/\w+/g)?.some((name) => this.#solution.names.has(name)) ?? false;
  }

  #parse(code: string): Promise<CodeStatement[] | undefined> {
    return parseStatements(this.#solution.extension, code);
  }
}

interface Context {
  isDoubtful?: boolean;
  /** The example redefines a function of the solution. */
  hasOwnVersion?: boolean;
  origin: Example['origin'];
  /** The classes of which the example has been given an object. */
  implied: Set<string>;
}
