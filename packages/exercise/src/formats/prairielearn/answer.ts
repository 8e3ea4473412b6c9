import type { Passage } from '../../origins.ts';

/** A line that starts a statement at the top level, unless a decorator comes before it. */
const START = /(?<!^@.*\n)^(?=[A-Za-z_@])(?!(?:else|elif|except|finally)\b)/m;

/**
 * The part of ans.py that a student would write. The rest serves only the tests, as `self.ref`, so no test could notice
 * a mutant of it. It gives way to empty lines.
 */
export function solutionIn(answer: Passage, wanted: readonly string[], test: string): Passage {
  const statements = answer.text.split(START);
  const isSpare = (statement: string, at: number): boolean => {
    const [, defined, assigned] = /^(?:@.*\n)*(?:def|class) (\w+)|^(\w+) *=/.exec(statement) ?? [];
    const name =
      defined ?? (test.includes(`ref.${assigned}`) && !/rand|"""|'''/.test(statement) ? assigned : undefined);
    // An odd number of these means that the split fell within a text.
    const isWhole = [statement, statements.slice(0, at).join('')].every(
      (text) => text.split(/"""|'''/).length % 2 === 1,
    );
    const isLocal = (other: string): boolean =>
      new RegExp(`^def [^]*\\n\\s+${name} = `).test(other) && !/\bglobal\b/.test(other);
    const word = new RegExp(`\\b${name}\\b`);
    return (
      !!name &&
      isWhole &&
      !wanted.includes(name) &&
      !statements.some((other, place) => place !== at && word.test(other) && !isLocal(other))
    );
  };
  for (let at = statements.findLastIndex(isSpare); wanted.length > 0 && at >= 0; at = statements.findLastIndex(isSpare))
    statements[at] = statements[at]?.replace(/[^\n]/g, '') ?? '';
  return { ...answer, text: statements.join('') };
}
