import { readHiddenTests, readReferences } from '@exgen/datasets';
import { applyEdits, DEFAULT_LANGUAGE, findMutations } from '@exgen/languages';
import type { Case } from '@exgen/protocol';
import type { Sample } from './harness.ts';

/** A case's reference solutions as whole programs, each followed by `mutants` copies with one fault each. */
export async function samplesOf(subject: Case, mutants: number): Promise<Sample[]> {
  const hidden = readHiddenTests(subject);
  const prompt = hidden.style === 'inputs' ? (hidden.prompt ?? '') : '';
  const programs: string[] = [];
  for (const { program } of readReferences(subject))
    programs.push(...(await withMutants(prompt + program, mutants, prompt.length)));
  return programs.map((solution) => ({ task_id: subject.id, solution }));
}

/** The faults are spread evenly over the text after `from`. A program with too few places for one repeats some. */
async function withMutants(program: string, count: number, from: number): Promise<string[]> {
  const { mutants = [] } = (await findMutations(DEFAULT_LANGUAGE.mainFile, program)) ?? {};
  const own = mutants.filter(({ start }) => start >= from);
  const chosen = Array.from({ length: count }, (_, at) => own[Math.floor(((at + 0.5) * own.length) / count)]);
  return [program, ...chosen.map((mutant) => (mutant ? applyEdits(program, [mutant]) : program))];
}
