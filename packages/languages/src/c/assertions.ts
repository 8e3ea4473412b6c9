const INTEGER_TYPES: Record<string, string> = {
  '': 'intmax_t',
  _INT: 'intmax_t',
  _UINT: 'uintmax_t',
  _HEX: 'uint32_t',
  _CHAR: 'char',
  _size_t: 'size_t',
  ...Object.fromEntries(
    [8, 16, 32, 64].flatMap((bits) => [
      [`_INT${bits}`, `int${bits}_t`],
      [`_UINT${bits}`, `uint${bits}_t`],
      [`_HEX${bits}`, `uint${bits}_t`],
    ]),
  ),
};

const RELATIONS = {
  EQUAL: '=',
  NOT_EQUAL: '<>',
  GREATER_THAN: '>',
  GREATER_OR_EQUAL: '>=',
  LESS_THAN: '<',
  LESS_OR_EQUAL: '<=',
};

const CONDITIONS = {
  '': '(c)',
  _TRUE: '(c)',
  _FALSE: '!(c)',
  _UNLESS: '!(c)',
  _NULL: '(c) == NULL',
  _NOT_NULL: '(c) != NULL',
};

type Macro = [name: string, parameters: string, body: string];

/** `assertions.h` of the stand-in for Unity. Its several hundred macros are one table: type by relation by message. */
export function assertionsHeader(): string {
  const macros: Macro[] = [
    ['_EQUAL_PTR', 'e, a', 'UNITY_RELATE(uintptr_t, UNITY_UNSIGNED, e, "=", a, m)'],
    ['_EQUAL_STRING', 'e, a', 'UnityStrings(__LINE__, m, e, a, SIZE_MAX)'],
    ['_EQUAL_STRING_LEN', 'e, a, n', 'UnityStrings(__LINE__, m, e, a, n)'],
    arrayMacro('_STRING', 'char *', 'STRING'),
    ['_EQUAL_MEMORY', 'e, a, size', 'UnityArrays(__LINE__, m, e, a, 1, size, UNITY_BYTES)'],
    ['_EQUAL_MEMORY_ARRAY', 'e, a, size, n', 'UnityArrays(__LINE__, m, e, a, n, size, UNITY_BYTES)'],
  ];
  for (const [suffix, condition] of Object.entries(CONDITIONS)) {
    macros.push([suffix, 'c', `UNITY_CHECK(${condition}, m ? m : "Not as asserted: " #c)`]);
  }
  for (const [suffix, type] of Object.entries(INTEGER_TYPES)) {
    const kind = /^(int|char)/.test(type) ? 'UNITY_SIGNED' : 'UNITY_UNSIGNED';
    for (const [name, relation] of Object.entries(RELATIONS))
      macros.push([`_${name}${suffix}`, 'e, a', `UNITY_RELATE(${type}, ${kind}, e, "${relation}", a, m)`]);
    if (suffix === '') continue;
    macros.push([`${suffix}_WITHIN`, 'd, e, a', `UnityWithin(__LINE__, m, d, (${type})(e), (${type})(a))`]);
    macros.push(arrayMacro(suffix, type.endsWith('max_t') ? 'int' : type, 'BYTES'));
  }
  for (const [type, precision] of Object.entries({ float: '1e-5L', double: '1e-12L' })) {
    const name = type.toUpperCase();
    macros.push([`_EQUAL_${name}`, 'e, a', `UNITY_CLOSE(${type}, ${precision}, e, a, m)`]);
    macros.push([`_${name}_WITHIN`, 'd, e, a', `UnityWithin(__LINE__, m, fabsl(d), (${type})(e), (${type})(a))`]);
    macros.push(arrayMacro(`_${name}`, type, name));
  }
  const lines = macros.flatMap(([name, parameters, body]) => [
    `#define TEST_ASSERT${name}_MESSAGE(${parameters}, m) ${body.replace(/\bm \? m : .*#c/, 'm')}`,
    `#define TEST_ASSERT${name}(${parameters}) ${body.replace('m ? m : ', '').replace(/\bm\b/, 'NULL')}`,
  ]);
  return `${lines.join('\n')}\n`;
}

function arrayMacro(suffix: string, type: string, kind: string): Macro {
  return [`_EQUAL${suffix}_ARRAY`, 'e, a, n', `UnityArrays(__LINE__, m, e, a, n, sizeof(${type}), UNITY_${kind})`];
}
