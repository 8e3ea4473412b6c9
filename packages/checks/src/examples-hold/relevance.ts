import type { CodeStatement } from '@exgen/languages';
import type { Solution } from './example.ts';
import type { Step } from './steps.ts';

/** Drops the claims that are not about the solution, and doubts those that follow a gap. */
export function relevant(setUp: Step[], steps: Step[], solution: Solution): Step[] {
  const { names } = solution;
  // Variables: all so far, those that the solution has had a hand in, and those that a gap may have changed.
  const [declared, touched, beforeGap] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let usesSolution = false;
  const kept = (step: Step, isAbout: boolean, isAfterGap: boolean): Step => {
    const claim = isAbout ? step.claim : undefined;
    return { ...step, claim: claim && { ...claim, isDoubtful: claim.isDoubtful || isAfterGap } };
  };

  const all = [...setUp, ...steps].map((step): Step => {
    const { statement, claim } = step;
    if (!statement) {
      if (!claim) for (const name of declared) beforeGap.add(name);
      return kept(step, usesSolution, beforeGap.size > 0);
    }
    const { variables, declares, kind } = statement;
    if (kind === 'import') {
      if (statement.names.some((name) => names.has(name))) for (const name of declares) touched.add(name);
      return kept(step, false, false);
    }
    if (isGeneral(statement, declared, solution)) return { line: step.line, shown: step.shown };
    for (const name of declares) declared.add(name);
    for (const name of declares) beforeGap.delete(name);
    const isOwn = (name: string): boolean => names.has(name) && !(declared.has(name) && variables.includes(name));
    const isAbout = statement.names.some(isOwn) || variables.some((name) => touched.has(name));
    if (isAbout) for (const name of [...variables, ...declares]) if (declared.has(name)) touched.add(name);
    usesSolution ||= isAbout;
    return kept(
      step,
      isAbout,
      variables.some((name) => beforeGap.has(name)),
    );
  });
  return all.slice(setUp.length);
}

/** In `f(text)`, a name that nothing declares stands for any value. */
function isGeneral(
  { kind, code, variables }: CodeStatement,
  declared: ReadonlySet<string>,
  { names, callables }: Solution,
): boolean {
  const bindsNames = /=>|->|\b(?:lambda|for)\b/.test(code);
  const isParameter = (name: string): boolean =>
    callables.some(({ parameters }) => parameters.some((each) => each.name === name));
  const passed = code.match(/(?<=[(,] ?)[a-z_]\w*(?= ?[,):])/g) ?? [];
  const unknown = passed.filter((name) => variables.includes(name) && !declared.has(name) && !names.has(name));
  return kind === 'expression' && !bindsNames && unknown.some((name) => name.length === 1 || isParameter(name));
}
