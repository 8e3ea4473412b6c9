import { join } from 'node:path';
import { checksEvaluator } from '@exgen/checks';
import { scratch } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { makePlan } from './index.ts';

const CONFIG = `
id: p
dataset: d.json
limits: { cost: 2 }
systems:
  - { id: mine, version: old, command: [sh], parameters: &shared { t: 1, tag: x } }
  - { id: other, command: [sh], parameters: *shared }
  - { id: third, command: [sh] }
analysis: { contrasts: [[mine, other], [mine, third]] }
`;
const IDS = ['loops/1', 'loops/2', 'sets', '2'];

function plan(overrides, config = CONFIG) {
  const folder = scratch({ 'b.yaml': config, 'd.json': JSON.stringify(IDS.map((id) => ({ id, brief: id }))) });
  return makePlan(join(folder, 'b.yaml'), { adapters: [], evaluators: [checksEvaluator] }, { overrides }).plan;
}

test.for([
  [
    ['sets', 'loops/1'],
    ['loops/1', 'sets'],
  ],
  [['loops/*'], ['loops/1', 'loops/2']],
  [['3'], IDS.slice(0, 3)],
  [['2'], ['2']],
  [['99'], IDS],
])('--cases %j takes %j', ([cases, ids]) => {
  expect(plan({ cases }).cases.map(({ id }) => id)).toEqual(ids);
});

test("a pilot's attempts have the seeds of the whole study's, and it keeps the contrasts that it can", () => {
  const pilot = plan({ cases: ['sets'], systems: ['third', 'mine'] });
  expect(plan({}).attempts).toEqual(expect.arrayContaining(pilot.attempts));
  expect(pilot).toMatchObject({ left_out: { cases: 3, systems: 1 }, analysis: { contrasts: [['mine', 'third']] } });
});

test('--set gives the plan that the edited file gives', () => {
  const set = [
    'repetitions=3',
    'limits.cost=null',
    'limits.wall_time=5m',
    'systems.mine.version=new',
    'dataset.limit=2',
  ];
  const edited = CONFIG.replace('{ cost: 2 }', '{ wall_time: 5m }\nrepetitions: 3')
    .replace('old', 'new')
    .replace('d.json', '{ path: d.json, limit: 2 }');
  expect(plan({ set })).toEqual(plan({}, edited));
});

test.for(['1.10', '0123456', '12e4567', '1234567', 'true', 'a: b', 'x=y'])(
  'the version %s stays as it was typed',
  (text) => {
    const { systems } = plan({ set: [`systems.mine.version=${text}`, `systems.other.version=${text}`] });
    expect(systems.map(({ version }) => version)).toEqual([text, text, null]);
  },
);

test('a parameter keeps its kind, and is set for one system though YAML shares it', () => {
  const set = ['t=0.70', 'tag=5', 'sha=12e4567', 'deep.list=[a, 2]', 'id="7"'].map(
    (each) => `systems.mine.parameters.${each}`,
  );
  const { systems, evaluators } = plan({ set: [...set, 'evaluators.checks.parameters.memory_mb=512'] });
  expect(systems.slice(0, 2).map(({ parameters }) => parameters)).toEqual([
    { t: 0.7, tag: '5', sha: '12e4567', deep: { list: ['a', 2] }, id: '7' },
    { t: 1, tag: 'x' },
  ]);
  expect(evaluators[0].parameters.memory_mb).toBe(512);
});

test.for([
  [{ set: ['repetitions'] }, 'takes key=value'],
  [{ set: ['systems.mine.version='] }, 'Is a variable unset?'],
  [{ set: ['systems.mien.version=2'] }, 'no item "mien". Did you mean "mine"?'],
  [{ set: ['repetitions=many'] }, '--set repetitions: repetitions is "many"'],
  [{ set: ['limit.cost=1'] }, '--set limit.cost: Unknown key limit. Did you mean "limits"?'],
  [{ set: ['id.part=1'] }, 'is a single value'],
  [{ set: ['__proto__.x=1'] }, 'takes key=value'],
  [{ cases: ['set'] }, 'no case "set". Did you mean "sets"?'],
  [{ cases: ['0'] }, 'no case "0"'],
  [{ systems: [''] }, 'no system ""'],
])('%j is refused', ([overrides, message]) => {
  expect(() => plan(overrides)).toThrow(message);
});
