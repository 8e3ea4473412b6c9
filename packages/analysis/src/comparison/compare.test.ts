import { RunComparison } from '@exgen/protocol';
import { side } from '@exgen/testing/results';
import { describe, expect, test } from 'vitest';
import { compareSides } from '../index.ts';

const compare = (before, after, options) => compareSides({ before, after }, options);
const times = (n, letters) => Array(n).fill(letters).join(' ');
const kinds = ({ caveats }) => caveats.map(({ kind }) => kind);
const ids = (cases) => cases.map((each) => each.case);
const STRICT = { failOnRegression: true };

describe('the figures', () => {
  test('are paired by case id, whatever the order of the cases', () => {
    const after = side({ s: 'xy SS Sx SS' });
    after.plan.cases.reverse();
    const comparison = compare(side({ s: 'SS Sx Sy xx' }), after);
    expect(RunComparison.parse(comparison)).toEqual(comparison);
    const [pair] = comparison.pairs;
    expect(pair).toMatchObject({ before: { successes: 4 }, after: { successes: 5, planned: 8 }, difference: 0.125 });
    expect([ids(pair.worse), ids(pair.better), pair.undecided]).toEqual([['c0'], ['c3', 'c1'], []]);
    expect(pair.worse[0].now_failing).toEqual([
      { check: 'x', attempt_id: 'c0.s.1', message: 'Failed x.' },
      { check: 'y', attempt_id: 'c0.s.2', message: 'Failed y.' },
    ]);
  });

  test('are those of a contrast within one run', () => {
    const [a, b] = ['SSS SSx Sxx SSS xxx SSx SSS SSS', 'Sxx xxx Sxx SSx xxx Sxx xxx SSx'];
    const [{ difference, low, high, p_value }] = side({ b, a }).summary.contrasts;
    const [pair] = compare(side({ s: a }), side({ s: b })).pairs;
    expect(pair).toMatchObject({ difference, low, high, p_value, change: 'worse' });
    // Six cases differ, all for the worse.
    expect(pair.p_value).toBe(2 / 2 ** 6);
  });

  test("get Holm's correction over the pairs", () => {
    const [good, bad] = [times(6, 'S'), times(6, 'x')];
    const { pairs, gate } = compare(side({ s: good, t: good }), side({ s: bad, t: good }), STRICT);
    expect(pairs[0]).toMatchObject({ p_value: 0.03125, p_adjusted: 0.0625, change: null });
    expect(gate.warnings[0]).toMatch(/^Even if every attempt had failed, s would pass/);
  });

  test('use the repetitions that both sides have', () => {
    const comparison = compare(side({ s: 'S S x' }), side({ s: 'Sxx S-- xSS' }), STRICT);
    expect(comparison).toMatchObject({ repetitions: 1, gate: { status: 'passed' } });
    expect(comparison.pairs[0]).toMatchObject({ difference: 0, after: { planned: 3, missing: 0 }, worse: [] });
    expect(kinds(comparison)).toEqual(['repetitions']);
  });

  test('name as newly failing only a check that fails more often', () => {
    const [{ worse }] = compare(side({ s: 'SSx' }), side({ s: 'fyx' })).pairs;
    expect(worse).toMatchObject([{ now_failing: [{ check: 'y' }], outcomes: { failed: 1, rejected: 2 } }]);
  });

  test('keep to the earlier confidence, and say when that or the limits differ', () => {
    const after = side({ s: times(6, 'x') }, { confidence: 0.999, limits: { wall_time_ms: 5 } });
    const comparison = compare(side({ s: times(6, 'S') }), after);
    expect([comparison.confidence, comparison.pairs[0].change]).toEqual([0.95, 'worse']);
    expect(kinds(comparison)).toEqual(['limits', 'confidence']);
    expect(comparison.caveats[0].text).toContain('wall_time_ms was not set, and is 5');
  });
});

describe('cases', () => {
  const changed = () => {
    const after = side({ s: 'S x S' });
    after.plan.cases[1].digest = 'other';
    return after;
  };

  test('that are gone or changed are left out, and keep a gate from passing', () => {
    const comparison = compare(side({ s: 'S S S S' }), changed(), STRICT);
    expect(comparison).toMatchObject({
      cases: { common: ['c0', 'c2'], changed: ['c1'], only_before: ['c3'] },
      pairs: [{ difference: 0, before: { planned: 2 } }],
      gate: { status: 'incomplete', gaps: [expect.stringContaining('c3, c1')] },
    });
    expect(compare(side({ s: 'S S S S' }), changed(), { ...STRICT, commonCases: true }).gate.status).toBe('passed');
  });

  test('that are new count for nothing', () => {
    expect(compare(side({ s: 'S S' }), side({ s: 'S S x -' }), { maxDrop: 0 })).toMatchObject({
      cases: { only_after: ['c2', 'c3'] },
      gate: { status: 'passed' },
    });
  });

  test('behind salted digests are paired by id, with a caveat', () => {
    const sealed = side({ s: 'S S S' }, { dataset: { id: 'd', version: '2', visibility: 'sealed' } });
    expect(compare(sealed, changed()).cases.changed).toEqual(['c1']);
    const comparison = compare({ ...sealed, kind: 'release' }, changed());
    expect(comparison.cases).toMatchObject({ common: { length: 3 }, changed: [], unchecked: ['c1'] });
    expect(comparison.caveats[0].text).toMatch(/by id alone.*version was "2", and is not set\.$/);
  });

  test("of a sealed release come with a caveat on a program's names", () => {
    const sealed = side({ s: 'S' }, { dataset: { visibility: 'sealed' }, identity: { evaluator: null } });
    expect(kinds(compare({ ...sealed, kind: 'release' }, side({ s: 'S' })))).toEqual(['pseudonyms']);
  });

  test('must be there', () => {
    const after = side({ s: 'S' });
    after.plan.cases[0].digest = 'other';
    expect(() => compare(side({ s: 'S' }), after)).toThrow('no case in common: the content of c0 changed');
  });
});

describe('systems', () => {
  const [before, after] = [side({ old: 'S S', same: 'S x' }), side({ young: 'x x', same: 'S x' })];
  const names = ({ pairs }) => pairs.map((pair) => `${pair.before.id}=${pair.after.id}`);

  test('are paired by id, as named, or as the only ones', () => {
    expect(names(compare(before, after))).toEqual(['same=same']);
    expect(names(compare(before, after, { systems: ['old=young', 'same', 'same=same'] }))).toEqual([
      'old=young',
      'same=same',
    ]);
    expect(names(compare(side({ a: 'S' }), side({ b: 'S' })))).toEqual(['a=b']);
  });

  test('that vanished keep a gate from passing, unless the pairs are named', () => {
    expect(compare(before, after, STRICT).gate).toMatchObject({
      status: 'incomplete',
      gaps: [expect.stringContaining('for old')],
    });
    expect(compare(before, after, { ...STRICT, systems: ['same'] }).gate.status).toBe('passed');
  });

  test.for([
    ['old=yuong', 'There is no system "yuong" after. Did you mean "young"?'],
    ['young', 'There is no system "young" before.'],
    ['old=', '"old=" is neither'],
    ['a=b=c', '"a=b=c" is neither'],
  ])('%s is refused', ([text, message]) => {
    expect(() => compare(before, after, { systems: [text] })).toThrow(message);
  });

  test('must have a partner', () => {
    expect(() => compare(before, side({ other: 'S S' }))).toThrow('--systems old=other');
  });
});

describe('reused attempts', () => {
  const before = side({ s: times(8, 'SS'), t: times(8, 'SS') });
  const reusing = (after, isReused) => ({
    ...after,
    tries: after.tries.map((row) =>
      isReused(row.attempt_id)
        ? { ...before.tries.find(({ attempt_id }) => attempt_id === row.attempt_id), reused_from: 'third' }
        : row,
    ),
  });

  test('take their cases out of the figures, whichever side took them over', () => {
    const after = reusing(side({ s: `SS Sx ${times(6, 'xx')}` }), (id) => ['c0.s.1', 'c0.s.2', 'c1.s.1'].includes(id));
    expect(compare(before, after)).toMatchObject({
      pairs: [{ cases: 6, difference: -1 }],
      reused: [{ cases: ['c0', 'c1'] }],
    });
    expect(compare(after, before).pairs).toMatchObject([{ cases: 6, difference: 1 }]);
  });

  test('of a run that the other side has nothing from are evidence', () => {
    const after = reusing(side({ s: times(8, 'SS') }), () => true);
    expect(compare(side({ s: times(8, 'xx') }), after)).toMatchObject({ pairs: [{ cases: 8 }], reused: [] });
  });

  test('alone never pass a gate', () => {
    const fresh = side({ s: times(8, 'SS'), t: times(8, 'SS') });
    const partly = compare(
      before,
      reusing(fresh, (id) => id.includes('.t.')),
      STRICT,
    );
    expect(partly).toMatchObject({ pairs: [{ after: { id: 's' } }], gate: { status: 'passed' } });
    expect(
      compare(
        before,
        reusing(fresh, () => true),
        STRICT,
      ),
    ).toMatchObject({ pairs: [], gate: { status: 'incomplete' } });
  });

  test('a run beside itself says so', () => {
    expect(kinds(compare(before, before))).toEqual(['same-run']);
  });
});

describe('a gate', () => {
  const good = times(8, 'S');
  test.for([
    ['no change', good, good, 'passed'],
    ['a gain', times(8, 'x'), good, 'passed'],
    ['a loss', good, times(8, 'x'), 'regression'],
    ['crashes', good, times(8, 'f'), 'regression'],
    ['an outage', good, times(8, '-'), 'incomplete'],
    ['one missing result', good, `- ${times(7, 'S')}`, 'incomplete'],
    ['a loss that only the missing results complete', good, `x x ${times(6, '-')}`, 'incomplete'],
    ['a loss that no missing result could undo', good, `- ${times(7, 'x')}`, 'regression'],
    ['a loss that an outage of the baseline hides', times(8, '-'), times(8, 'x'), 'incomplete'],
  ])('with %s', ([, before, after, status]) => {
    for (const options of [STRICT, { maxDrop: 0.25 }])
      expect(compare(side({ s: before }), side({ s: after }), options).gate.status).toBe(status);
  });

  test('is absent unless asked for, and an outage is still no change', () => {
    for (const sides of [
      [good, times(8, '-')],
      [times(8, '-'), good],
    ])
      expect(compare(...sides.map((s) => side({ s })))).toMatchObject({
        gate: null,
        pairs: [{ change: null, worse: [], better: [], undecided: { length: 8 } }],
      });
  });

  test('allows a drop of exactly the most, from every rate', () => {
    const withSuccesses = (n) => side({ s: [...'S'.repeat(n).padEnd(20, 'x')].join(' ') });
    const status = (from, to) => compare(withSuccesses(from), withSuccesses(to), { maxDrop: 0.05 }).gate.status;
    for (let from = 2; from <= 20; from++)
      expect([status(from, from - 1), status(from, from - 2)]).toEqual(['passed', 'regression']);
  });

  test.for([
    [times(5, 'SSS'), STRICT, 1],
    [times(6, 'SSS'), STRICT, 0],
    [`${times(5, 'S')} ${times(10, 'x')}`, STRICT, 1],
    ['S x x x', { maxDrop: 0.25 }, 1],
    ['S x x x', { maxDrop: 0.2 }, 0],
  ])('warns if it cannot fail: %s %j', ([s, options, warnings]) => {
    expect(compare(side({ s }), side({ s }), options).gate.warnings).toHaveLength(warnings);
  });
});

describe('evaluator identities', () => {
  const PROGRAM = { evaluator: null, command: ['./judge'], files: { judge: '1' } };
  const judged = (evaluator, identity) => side({ s: 'S' }, { evaluator, identity });
  const released = (run) => ({ ...run, kind: 'release', definitions: undefined });

  test.for([
    [{ version: '2' }, {}, 'its version was not set, and is "2"'],
    [{ evaluator: { name: 'checks', version: '2' } }, {}, `the built-in's version was "1", and is "2"`],
    [{ evaluator: { name: 'bundle', version: '1' } }, {}, 'and is the built-in bundle'],
    [{ id: 'renamed', parameters: { mutants: 5 } }, {}, 'parameters.mutants was not set, and is 5'],
    [{ parameters: { model: { base_url: 'x' } } }, {}, 'parameters.model was not set'],
    [{}, { isolation: 'none' }, 'its isolation was "sandbox", and is "none"'],
    [{}, { toolchains: { bun: '2' } }, 'the tool bun was "1", and is "2"'],
  ])('differ by %j %j', ([evaluator, identity, message]) => {
    for (const before of [judged(), released(judged())])
      expect(() => compare(before, judged(evaluator, identity))).toThrow(message);
  });

  test('of programs differ by their files, which a release can only hint at', () => {
    const edited = judged({ ...PROGRAM, files: { judge: '2' } });
    expect(() => compare(judged(PROGRAM), edited)).toThrow('the content of judge changed');
    expect(() => compare(released(judged(PROGRAM)), edited)).toThrow('a release does not show which');
    expect(() => compare(released(judged(PROGRAM)), judged({ ...PROGRAM, id: 'new' }))).toThrow('only under one id');
  });

  test('do not differ by their id, by a tool that one side used, or by never having run', () => {
    for (const [before, after] of [
      [released(judged()), judged({ id: 'renamed' })],
      [judged(PROGRAM), judged({ ...PROGRAM, id: 'renamed' })],
      [judged(), judged({}, { toolchains: { python: '3' } })],
      [judged({}, { isolation: 'none' }), { ...judged(), identities: [] }],
    ])
      expect(compare(before, after).pairs).toHaveLength(1);
  });

  test('and the task must be the same', () => {
    expect(() => compare(judged(), side({ s: 'S' }, { task: 'solution' }))).toThrow('The task was exercise');
  });
});

test('cached replies pass no gate', () => {
  const [fresh, cached] = [side({ s: times(8, 'S') }), side({ s: times(8, 'S') })];
  cached.tries[0].cached = true;
  const lacking = { status: 'incomplete', gaps: [expect.stringContaining('1 attempt with a cached reply')] };
  expect(compare(fresh, cached, STRICT).gate).toMatchObject(lacking);
  expect(compare(cached, fresh, { maxDrop: 0.1 }).gate).toMatchObject(lacking);
  for (const row of fresh.tries) row.candidate_digest = 'another';
  expect(compare(cached, fresh, STRICT).gate.status).toBe('passed');
});
