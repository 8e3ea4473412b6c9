import {
  allTerms,
  type NewTest,
  type RecordedInput,
  type ReplayDriver,
  type Step,
  type Term,
  type TestLine,
} from '@exgen/languages';
import { type Search, spellInput } from '@exgen/witnesses';

const LONGEST_WORDS = 4;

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

/** The last call, and what is special about its arguments or the call before it. */
function nameOf({ input, outcomes }: RecordedInput): string[] {
  const calls = input.filter(({ kind }) => kind !== 'get');
  const [last, before] = [calls.at(-1), calls.at(-2)];
  const about = last?.args.length ? last.args.flatMap(describe) : before ? ['after', ...toWords(before.name)] : [];
  const verb = outcomes.some(({ error }) => error) ? ['rejects'] : last?.args.length ? ['with'] : [];
  return [...toWords(last?.name ?? ''), ...verb, ...about.slice(0, 2 * LONGEST_WORDS)];
}

function describe(term: Term): string[] {
  if (term.kind === 'number')
    return [...(term.value < 0 ? ['minus'] : []), ...`${Math.abs(term.value)}`.replace('.', ' point ').split(/\W+/)];
  if (term.kind === 'bool') return [`${term.value}`];
  if (term.kind === 'constant') return toWords(term.code).slice(-1);
  if (term.kind === 'text')
    return term.value ? [...toWords(term.value).slice(0, 2), 'text'].slice(0, 2) : ['empty', 'text'];
  if (!('items' in term) && term.kind !== 'map') return [term.kind];
  const items = term.kind === 'map' ? term.entries : term.items;
  const isRepeated = new Set(items.map((item) => JSON.stringify(item))).size < items.length;
  const isNegative = allTerms(term).some((each) => each.kind === 'number' && each.value < 0);
  if (items.length === 0) return ['no', 'items'];
  return items.length === 1
    ? ['one', 'item']
    : [isRepeated ? 'repeated' : isNegative ? 'negative' : `${items.length}`, 'items'];
}

function toWords(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map((word) => word.toLowerCase().slice(0, 12));
}
