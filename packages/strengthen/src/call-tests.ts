import type { NewTest, RecordedInput, ReplayDriver, Step, Term, TestLine } from '@exgen/languages';
import { type Search, spellInput } from '@exgen/witnesses';
import { nameOf } from './test-names.ts';

/** A test for each input that has something to check. */
export function toTests(inputs: readonly RecordedInput[], search: Search, driver: ReplayDriver): NewTest[] {
  const names = new Map<string, number>();
  return inputs.flatMap((each): NewTest | [] => {
    const all = toLines(each, search, driver);
    const lines = all.slice(0, all.findLastIndex(({ expected }) => expected) + 1);
    if (lines.length === 0) return [];
    const words = nameOf(each);
    const count = (names.get(`${words}`) ?? 0) + 1;
    names.set(`${words}`, count);
    return { input: each.input, lines, words: count > 1 ? [...words, 'case', `${count}`] : words };
  });
}

function toLines({ input, outcomes }: RecordedInput, { rules }: Search, driver: ReplayDriver): TestLine[] {
  // What a call changes in place needs a name, by which it is checked afterwards.
  const changes = input.map(({ args }, at) =>
    (outcomes[at]?.changed ?? []).flatMap((value, place) =>
      rules.isSame(value, args[place])
        ? []
        : { place, value, variable: `argument${at + place > 0 ? at * 10 + place : ''}` },
    ),
  );
  const named = input.map((step, at): Step => {
    const toName = (arg: Term, place: number): Term => {
      const code = changes[at]?.find((change) => change.place === place)?.variable;
      return code ? { kind: 'constant', code } : arg;
    };
    return { ...step, args: step.args.map(toName) };
  });
  return spellInput(driver, named).flatMap(({ code, variable }, at): TestLine[] => {
    const [step, outcome = {}, own = []] = [input[at] as Step, outcomes[at], changes[at]];
    if (outcome.error) return [{ code, expected: { kind: 'error', type: rules.namedError(outcome) } }];
    if (variable) return [{ code, variable }];
    if (outcome.value && rules.pinsValue(step, outcome))
      return [{ code, expected: { kind: 'value', value: outcome.value } }];
    const isPrinted = rules.comparesPrinted && outcome.printed;
    return [
      ...own.map((change) => ({
        variable: change.variable,
        code: driver.spell(step.args[change.place] as Term, String),
      })),
      { code, expected: isPrinted ? { kind: 'printed', text: outcome.printed ?? '' } : undefined },
      ...own.map(({ variable: name, value }): TestLine => ({ code: name, expected: { kind: 'value', value } })),
    ];
  });
}
