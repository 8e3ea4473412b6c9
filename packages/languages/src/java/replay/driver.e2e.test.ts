import { textOf } from '@exgen/files';
import { tree } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, onTestFinished, test } from 'vitest';
import { allTerms, objectsUsed, openSuite, Replay, readRecording } from '../../index.ts';
import { replay as driver } from './driver.ts';

const OPTIONS = { isolation: 'sandbox', memoryBytes: 2 ** 29 };
const STYLE = { ignoresOrder: false, tolerance: 1e-6, note: 'Read these.', suffix: '' };
const settings = { title: 't', language: 'java', mount: 'assignment' };

const SHOP = `package shop; import java.math.*; import java.time.*; import java.util.*;
public class Shop {
  public enum Size { SMALL, LARGE { int cents() { return 9; } }; int cents() { return 1; } }
  public record Item(String name, long price) { public Item { if (price < 0) throw new IllegalArgumentException(); } }
  public static class SoldOut extends Exception {}
  public static class Shelf<T extends Comparable<T>> {
    private final List<T> items = new ArrayList<>();
    void put(T item) { items.add(item); }
    T best() throws SoldOut { if (items.isEmpty()) throw new SoldOut(); return Collections.max(items); }
  }
  int stock;
  Shop(int stock) { if (stock < 0) throw new IllegalStateException(); this.stock = stock; }
  Shop() { this(parse("3")); }
  Shop(String stock) { this(parse(stock)); }
  static int parse(String text) { return Integer.parseInt(text); }
  static String kind(int value) { return "int"; }
  static String kind(long value) { return "long"; }
  static String kind(Object value) { return "object"; }
  static String kind(String value) { return "string"; }
  static int sum(int... values) { int sum = 0; for (int value : values) sum += value; return sum; }
  static <T> T same(T value) { return value; }
  static float half(float value, byte extra, char mark) { return value / 2; }
  static double[][] halves(int[][] rows) { return new double[][] {{rows[0][0] / 3.0}, {}}; }
  static List<int[]> pairs(Set<Integer> values) { return values.stream().sorted().map(value -> new int[] {value, 1}).toList(); }
  static Map<String, Double> shares(Map<String, Integer> counts) { return Map.of("a", counts.get("a") / 3.0); }
  static Collection<String> names(LinkedHashMap<Size, String> names) { return names.values(); }
  static Optional<LocalDate> next(LocalDate day, Size size) { return Optional.of(day.plusDays(size.cents())); }
  static BigDecimal twice(BigDecimal price, BigInteger unused, long large) { return price.add(price); }
  static void sort(List<Integer> values) { Collections.sort(values); }
  static void fill(Deque<String> names) { names.add("a"); }
  static void greet(String name) { System.out.println("Hello, " + name); }
  static int apply(java.util.function.IntSupplier supplier) { return supplier.getAsInt(); }
}`;

const CALLS = [
  ['var shop = new Shop()', 'new Shop(); v0.stock'],
  ['new Shop("x")'],
  ['new Shop("-1")'],
  ['new Shop.Item("tea", 2).price()', 'new Shop.Item("tea", 2L); v0.price()'],
  ['new Shop.Item("tea", -2)', 'new Shop.Item("tea", -2L)'],
  ['var shelf = new Shop.Shelf<Integer>(); shelf.put(4); shelf.best()', 'new Shop.Shelf(); v0.put(4); v0.best()'],
  ['new Shop.Shelf<String>().best()', 'new Shop.Shelf(); v0.best()'],
  ['Shop.Size.LARGE.cents()'],
  ['Shop.kind(1)'],
  ['Shop.kind(1L)'],
  ['Shop.kind(1.0)'],
  ['Shop.kind((String) null)'],
  ['Shop.sum(1, 2)'],
  ['Shop.same(Arrays.asList("é\\n\\"", null))'],
  ["Shop.same(new char[] {'\\'', '\"'})"],
  ['Shop.same(Double.NaN)'],
  ['Shop.same(List.of(10, 9))'],
  ['Shop.same(Set.of(2, 10))'],
  ["Shop.half(0.1f, (byte) 1, 'x')"],
  ['Shop.halves(new int[][] {{1}, {}})'],
  ['Shop.pairs(new TreeSet<>(List.of(1, 2)))'],
  ['Shop.shares(Map.of("a", 1, "b", 2))'],
  [
    'Shop.names(new LinkedHashMap<Shop.Size, String>() {{ put(Shop.Size.SMALL, "s"); put(Shop.Size.LARGE, "l"); }})',
    null,
  ],
  ['Shop.names(new LinkedHashMap<>(Map.of(Shop.Size.SMALL, "s")))'],
  ['Shop.next(LocalDate.parse("2024-02-28"), Shop.Size.SMALL)'],
  ['Shop.twice(new BigDecimal("1.50"), new BigInteger("7"), 9007199254740993L)'],
  ['Shop.sort(new ArrayList<>(List.of(2, 1)))'],
  ['Shop.fill(new ArrayDeque<>())'],
  ['Shop.greet("Ada")'],
  ['Shop.apply(() -> 1)', null],
];

const variable = (id) => `v${id}`;
const spelled = (input) => input.map((step) => driver.spellStep(step, variable)).join('; ');

async function open(solution, tests) {
  const suite = await openSuite({ settings, solution, tests }, OPTIONS);
  const batches = await openSuite({ settings, solution, tests: driver.tests(tests) }, OPTIONS, suite);
  onTestFinished(() => Promise.all([batches, suite].map((each) => each[Symbol.asyncDispose]())));
  return { suite, replay: new Replay(driver, batches, solution) };
}

function toTest(input, outcomes, at) {
  const used = input.flatMap(objectsUsed);
  const lines = input.flatMap((step, index) => {
    const [code, { value, error, printed, changed }] = [driver.spellStep(step, variable), outcomes[index]];
    if (used.includes(index)) return { code, variable: variable(index) };
    if (error) return { code, expected: { kind: 'error', type: error.types[0] } };
    if (changed)
      return [
        { code: driver.spell(step.args[0]), variable: 'argument' },
        { code: driver.spellStep({ ...step, args: [{ kind: 'object', id: 0 }] }, () => 'argument') },
        { code: 'argument', expected: { kind: 'value', value: changed[0] } },
      ];
    if (printed) return { code, expected: { kind: 'printed', text: printed } };
    return value.kind === 'none' ? { code } : { code, expected: { kind: 'value', value } };
  });
  return { words: ['case', `${at}`], input, lines };
}

test('calls are recorded, replayed, and written as tests that pass in each dialect', async (context) => {
  await needs(context, 'junit', 'sandbox');
  const solution = tree({ 'src/shop/Shop.java': SHOP });
  const body = CALLS.map(([code]) => `try { ${code}; } catch (Exception expected) {}`).join('\n');
  const tests = tree({
    'test/shop/ShopTest.java': `package shop; import java.math.*; import java.time.*; import java.util.*;
      class ShopTest { @org.junit.jupiter.api.Test void all() { ${body} } }`,
  });
  const { suite, replay } = await open(solution, tests);
  const files = await driver.instrument(solution, { settings, solution, tests });
  const run = await suite.run({ name: 'solution', files, timeLimitMs: 60_000, wantsOutput: true });
  expect(run).toMatchObject({ status: 'passed' });
  const recorded = readRecording(run.output);
  expect(recorded.incomplete).toEqual(new Set(['names', 'apply']));
  expect(recorded.inputs[0].outcomes[0].value.fields).toEqual(['stock']);
  const inputs = recorded.inputs.map(({ input }) => input);
  inputs[0] = [...inputs[0], { kind: 'get', name: 'stock', receiver: 0, args: [] }];
  expect(inputs.map(spelled)).toEqual(CALLS.flatMap(([code, again = code]) => again ?? []));

  const observed = await replay.observe(inputs);
  for (const [at, { outcomes }] of recorded.inputs.entries())
    for (const [step, { value, error }] of outcomes.entries()) {
      expect(observed[at][step].error?.types).toEqual(error?.types);
      if (value && allTerms(value).every(({ kind }) => kind !== 'object'))
        expect(observed[at][step].value).toEqual(value);
    }
  const last = (code) => observed[inputs.map(spelled).indexOf(code)].at(-1);
  expect(['new Shop("x")', 'new Shop("-1")'].map((code) => last(code).error.isRaised)).toEqual([false, true]);
  expect(['1', '1L', '1.0', '(String) null'].map((arg) => last(`Shop.kind(${arg})`).value.value)).toEqual([
    'int',
    'long',
    'object',
    'string',
  ]);
  expect(driver.spell(last('Shop.sort(new ArrayList<>(List.of(2, 1)))').changed[0])).toBe(
    'new ArrayList<>(List.of(1, 2))',
  );

  const wanted = inputs.map((input, at) => toTest(input, observed[at], at));
  const dialects = [
    'org.junit.jupiter.api.Test',
    'org.junit.Test',
    'org.junit.jupiter.api.Test; import org.assertj.core.api.*',
  ];
  const written = new Map();
  for (const [at, imported] of [...dialects, ...dialects].entries()) {
    const model = tree({
      'test/shop/ShopTest.java': `package shop;\nimport ${imported}; class ShopTest { @Test void t() {} }`,
    });
    const style = { ...STYLE, suffix: `${at || ''}`, ignoresOrder: at >= dialects.length };
    for (const file of await driver.writeTests(wanted, { settings, solution, tests: model }, style))
      written.set(...file);
  }
  expect(textOf(written, 'test/shop/StrengthenedTest.java')).toContain('Shop.Shelf<Integer> v0 = new Shop.Shelf<>();');
  await using strengthened = await openSuite({ settings, solution, tests: written }, OPTIONS, suite);
  const failed = async (source) => {
    const result = await strengthened.run({
      name: 'solution',
      files: tree({ 'src/shop/Shop.java': source }),
      timeLimitMs: 60_000,
    });
    expect(result.diagnostics).toEqual([]);
    expect(result.tests).toHaveLength(written.size * wanted.length);
    return result.tests.filter(({ status }) => status !== 'passed');
  };
  expect(await failed(SHOP)).toEqual([]);
  const faults = [
    ['/ 3.0)', '/ 4.0)'],
    ['{value, 1}', '{value, 2}'],
    ['Hello', 'Hi'],
    ['throw new SoldOut()', 'return null'],
  ];
  expect(await failed(faults.reduce((source, fault) => source.replace(...fault), SHOP))).toHaveLength(
    written.size * faults.length,
  );
}, 120_000);

test('no program of a batch ends it, or leaves anything to the next', async (context) => {
  await needs(context, 'junit', 'sandbox');
  const source = (body) => `class Calc { static int calls; static int f(int n) { ${body} } }`;
  const { replay } = await open(tree({ 'Calc.java': source('return n + calls++;') }), tree({}));
  const inputs = [1, 2].map((value) => [{ kind: 'call', owner: 'Calc', name: 'f', args: [{ kind: 'number', value }] }]);
  const bodies = [
    'while (true) try { for (;;) n++; } catch (Throwable ignored) {}',
    'return f(n);',
    'System.exit(1); return 0;',
    'return new long[2_000_000_000].length;',
    'return "does not compile";',
    'try { return n / 0; } finally { calls++; }',
    'return java.util.Optional.<Integer>empty().orElseThrow(() -> new IllegalStateException());',
    'return calls++ + n;',
    'return n;',
  ];
  const programs = bodies.map((body) => ({ path: 'Calc.java', text: source(body) }));
  expect(await replay.compare({ inputs, programs, decisive: 0, most: 1 })).toMatchObject([
    ...Array(5).fill([{ input: 0, outcomes: null }]),
    [{ input: 0, outcomes: [{ error: { types: expect.arrayContaining(['ArithmeticException']), isRaised: false } }] }],
    [{ input: 0, outcomes: [{ error: { isRaised: true } }] }],
    [],
    [{ input: 1, outcomes: [{ value: { kind: 'number', value: 2 } }] }],
  ]);
  const wider = tree({
    'Calc.java': 'class Calc { static long f(long n) { return n; } static int f(double n) { return 0; } }',
  });
  expect(await replay.observe(inputs, 0, wider)).toMatchObject([[{ value: { value: 1 } }], [{ value: { value: 2 } }]]);
  const tooLarge = [{ ...inputs[0][0], args: [{ kind: 'number', value: 2 ** 31 }] }];
  expect(await replay.observe([tooLarge])).toMatchObject([[{ error: { isRaised: false } }]]);
}, 120_000);
