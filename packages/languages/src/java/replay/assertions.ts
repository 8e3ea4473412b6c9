import type { TestStyle } from '../../core/replay/new-tests.ts';
import { allTerms, childrenOf, type Term } from '../../core/replay/terms.ts';
import { isArray, spell } from './spell.ts';

/** How the existing tests assert. JUnit 4 has `assertThrows` only from 4.13 on. */
export interface Dialect {
  isJupiter: boolean;
  usesAssertJ: boolean;
  hasAssertThrows: boolean;
}

type NumberTerm = Extract<Term, { kind: 'number' }>;
type Items = Extract<Term, { items: Term[] }>;

/** A float has about seven digits. */
const LEAST_FLOAT_TOLERANCE = 1e-5;

/** Writes the statements that check the results in one test. */
export class Assertions {
  readonly #dialect: Dialect;
  readonly #style: TestStyle;
  readonly #names: Set<string>;

  /** `variables` are those that the test has already. */
  constructor(dialect: Dialect, style: TestStyle, variables: readonly string[]) {
    this.#dialect = dialect;
    this.#style = style;
    this.#names = new Set(variables);
  }

  throws(code: string, type: string): string[] {
    if (this.#dialect.usesAssertJ) return [`assertThatThrownBy(() -> ${code}).isInstanceOf(${type}.class);`];
    if (this.#dialect.hasAssertThrows) return [`assertThrows(${type}.class, () -> ${code});`];
    const handler = [`} catch (${type} ${this.#freeName('expected')}) {`, '    // As it should.', '}'];
    return ['try {', `    ${code};`, `    fail("Expected ${type}");`, ...handler];
  }

  prints(code: string, text: string): string[] {
    return [this.#equal(`printedBy(() -> ${code})`, spell({ kind: 'text', value: text.trim() }))];
  }

  /** `isOrdered`: its order counts in any style, as that of a part of a result does. */
  gives(code: string, value: Term, isOrdered = false): string[] {
    const { usesAssertJ } = this.#dialect;
    if (value.kind === 'none') return [usesAssertJ ? `assertThat(${code}).isNull();` : `assertNull(${code});`];
    if (value.kind === 'bool') {
      const word = value.value ? 'True' : 'False';
      return [usesAssertJ ? `assertThat(${code}).is${word}();` : `assert${word}(${code});`];
    }
    if (value.kind === 'number') return [this.#number(code, value)];
    if (isDecimal(value)) {
      const wanted = spell(value);
      return [
        usesAssertJ
          ? `assertThat(${code}).isEqualByComparingTo(${wanted});`
          : `assertEquals(0, ${wanted}.compareTo(${code}));`,
      ];
    }
    if (value.kind === 'constant' && /^(Double|Float)\.NaN$/.test(value.code) && usesAssertJ)
      return [`assertThat(${code}).isNaN();`];
    if (value.kind === 'constant' && /^(Double|Float)\./.test(value.code) && !usesAssertJ)
      return [`assertEquals(${value.code}, ${code}, 0);`];
    if (value.kind === 'list' && !isOrdered && this.#style.ignoresOrder && value.items.length > 1)
      return this.#inAnyOrder(code, value);
    if (value.kind === 'list' && lacksEquals(value))
      return this.gives(`new ArrayList<>(${code})`, { ...value, type: 'List' }, isOrdered);
    if (needsParts(value)) return this.#byParts(code, value);
    if (usesAssertJ && 'items' in value && value.kind !== 'tuple' && value.items.every(isScalar)) {
      const check = value.items.length === 0 ? 'isEmpty' : `containsExactly${value.kind === 'set' ? 'InAnyOrder' : ''}`;
      return [`assertThat(${code}).${check}(${value.items.map((item) => spell(item)).join(', ')});`];
    }
    if (usesAssertJ || !isArray(value)) return [this.#equal(code, spell(value))];
    const delta = 'type' in value && /^(double|float)\[\]$/.test(value.type ?? '') ? ', 0' : '';
    return [`assertArrayEquals(${spell(value)}, ${code}${delta});`];
  }

  #equal(code: string, wanted: string): string {
    return this.#dialect.usesAssertJ
      ? `assertThat(${code}).isEqualTo(${wanted});`
      : `assertEquals(${wanted}, ${code});`;
  }

  #number(code: string, term: NumberTerm): string {
    const { isJupiter, usesAssertJ } = this.#dialect;
    const { value, isFloat, type = '' } = term;
    // Between a number and a box, JUnit 4's overloads are ambiguous.
    if (!isFloat && !isJupiter && !usesAssertJ && /^[A-Z]/.test(type))
      return this.#equal(code, `${type}.valueOf(${spell(term)})`);
    if (!isFloat) return this.#equal(code, spell(term));
    const isSingle = type.toLowerCase() === 'float';
    const share = Math.max(this.#style.tolerance, isSingle ? LEAST_FLOAT_TOLERANCE : 0);
    const wanted = spell({ ...term, value: Number(value.toPrecision(isSingle ? 7 : 10)) });
    const delta = spell({ ...term, value: Number((share * Math.max(1, Math.abs(value))).toPrecision(1)) });
    return usesAssertJ
      ? `assertThat(${code}).isCloseTo(${wanted}, within(${delta}));`
      : `assertEquals(${wanted}, ${code}, ${delta});`;
  }

  #inAnyOrder(code: string, value: Items): string[] {
    const { items } = value;
    const hasFloats = allTerms(value).some(isInexact);
    if (this.#dialect.usesAssertJ && !hasFloats)
      return [`assertThat(${code}).containsExactlyInAnyOrder(${items.map((item) => spell(item)).join(', ')});`];
    if (items.every(({ kind }) => kind === 'number' || kind === 'text')) {
      const sorted = { ...value, items: items.toSorted(compareScalars) };
      const [name, lines] = this.#stored(isArray(value) ? code : `new ArrayList<>(${code})`);
      const sort = `${isArray(value) ? 'Arrays' : 'Collections'}.sort(${name});`;
      return [...lines, sort, ...this.gives(name, isArray(value) ? sorted : { ...sorted, type: 'List' }, true)];
    }
    const [name, lines] = this.#stored(code);
    const stream = isArray(value) ? `Arrays.stream(${name})` : `${name}.stream()`;
    const exact = items.filter((item) => !allTerms(item).some(isInexact));
    const item = this.#freeName('item');
    const present = [...new Set(exact.map((each) => spell(each)))].flatMap((wanted) =>
      this.gives(`${stream}.anyMatch(${item} -> Objects.deepEquals(${item}, ${wanted}))`, {
        kind: 'bool',
        value: true,
      }),
    );
    return [...lines, this.#size(name, value), ...present];
  }

  #byParts(code: string, value: Term): string[] {
    if (value.kind === 'tuple') return value.items.flatMap((item) => this.gives(`${code}.orElseThrow()`, item, true));
    const [name, lines] = this.#stored(value.kind === 'set' ? `new ArrayList<>(${code})` : code);
    const inner = (part: string, item: Term): string[] =>
      this.gives(part, item.kind === 'number' && !isArray(value) ? asBox(item) : item, true);
    const [first] = childrenOf(value);
    const parts =
      value.kind === 'map'
        ? value.entries.flatMap(([key, item]) => inner(`${name}.get(${spell(key)})`, item))
        : childrenOf(value).flatMap((item, at) =>
            inner(isArray(value) ? `${name}[${at}]` : `${name}.get(${at})`, item),
          );
    if (value.kind !== 'set') return [...lines, this.#size(name, value), ...parts];
    // Only numbers have an order by which to tell which item is which.
    return [
      ...lines,
      this.#size(name, value),
      ...(first?.kind === 'number' ? [`Collections.sort(${name});`, ...parts] : []),
    ];
  }

  #size(name: string, value: Term): string {
    const size = value.kind === 'map' ? value.entries.length : childrenOf(value).length;
    // AssertJ has no `hasSize` for a matrix.
    if (this.#dialect.usesAssertJ && !isArray(value)) return `assertThat(${name}).hasSize(${size});`;
    return this.#equal(`${name}.${isArray(value) ? 'length' : 'size()'}`, `${size}`);
  }

  /** A name for the value, and the statement that gives it that name. */
  #stored(code: string): [name: string, lines: string[]] {
    if (this.#names.has(/^\w+/.exec(code)?.[0] ?? '') && /^\w+(\[\d+\])*$/.test(code)) return [code, []];
    const name = this.#freeName('result');
    return [name, [`var ${name} = ${code};`]];
  }

  #freeName(base: string): string {
    let name = base;
    for (let number = 2; this.#names.has(name); number++) name = `${base}${number}`;
    this.#names.add(name);
    return name;
  }
}

function isScalar(term: Term): boolean {
  return term.kind !== 'none' && term.kind !== 'map' && !('items' in term);
}

function lacksEquals(term: Term): boolean {
  return term.kind === 'list' && ['Collection', 'ArrayDeque'].includes(term.type);
}

function isDecimal(term: Term): boolean {
  return term.kind === 'constant' && term.code.startsWith('new BigDecimal');
}

function isInexact(term: Term): boolean {
  return (term.kind === 'number' && !!term.isFloat) || isDecimal(term);
}

/** `equals` has no tolerance, and does not look into an array in a list. */
function needsParts(value: Term): boolean {
  const hidesItems = (term: Term): boolean =>
    childrenOf(term).some((child) => (isArray(child) && !isArray(term)) || lacksEquals(child));
  return childrenOf(value).length > 0 && allTerms(value).some((term) => isInexact(term) || hidesItems(term));
}

function asBox(term: NumberTerm): NumberTerm {
  const primitive = term.type ?? (term.isFloat ? 'double' : 'integer');
  return { ...term, type: primitive.replace(/^./, (letter) => letter.toUpperCase()) };
}

function compareScalars(a: Term, b: Term): number {
  const [one = '', other = ''] = [a, b].map((term) => ('value' in term ? term.value : ''));
  return Number(one > other) - Number(one < other);
}
