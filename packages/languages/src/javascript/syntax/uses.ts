import { parse } from 'node:path';
import type { Node } from 'web-tree-sitter';
import type { NameUse } from '../../core/syntax/declarations.ts';
import { field, nodeName, startLine, withoutComments } from '../../core/syntax/nodes.ts';
import { type DynamicGrammar, dynamicUses, type Imports, keyUses } from '../../core/syntax/symbol-nodes.ts';

const GRAMMAR: DynamicGrammar = {
  members: { member_expression: 'property' },
  calls: { call_expression: 'function', new_expression: 'constructor' },
  assignments: {
    variable_declarator: ['name', 'value'],
    assignment_expression: ['left', 'right'],
    for_in_statement: ['left', 'none'],
    arrow_function: ['parameter', 'none'],
  },
  binders: ['formal_parameters', 'array_pattern', 'object_pattern'],
  literals: ['string', 'template_string', 'array', 'object', 'regex'],
};
const IMPORTED = ['import_specifier', 'shorthand_property_identifier_pattern', 'pair_pattern'];

export function used(root: Node): NameUse[] {
  const imports: Imports = new Map();
  const imported = root
    .descendantsOfType(['import_statement', 'variable_declarator'])
    .flatMap((node) => readImport(node, imports));
  return [
    ...imported,
    ...dynamicUses(root, GRAMMAR, imports),
    ...root.descendantsOfType('call_expression').flatMap(expectedError),
    ...keyUses(root.descendantsOfType(['object', 'object_pattern']), 'key'),
    ...keyUses(
      root
        .descendantsOfType(['return_statement', 'arrow_function'])
        .map((node) => field(node, 'body') ?? node.firstNamedChild),
      'result-key',
    ),
  ];
}

/** Both `import … from 'm'` and `const … = require('m')`. */
function readImport(node: Node, imports: Imports): NameUse[] {
  const value = field(node, 'value');
  const call = value?.type === 'await_expression' ? value.firstNamedChild : value;
  const isLoaded =
    ['identifier', 'import'].includes(field(call, 'function')?.type ?? '') &&
    ['require', 'import'].includes(field(call, 'function')?.text ?? '');
  const source = isLoaded ? field(call, 'arguments')?.firstNamedChild : field(node, 'source');
  const clause = isLoaded ? field(node, 'name') : node.namedChildren.find(({ type }) => type === 'import_clause');
  if (source?.type !== 'string' || !clause) return [];
  const path = source.firstNamedChild?.text ?? '';
  // A package keeps a name that no file of the exercise can have.
  const module = path.startsWith('.') ? parse(path).name : `package:${path}`;
  for (const { text } of clause.descendantsOfType('identifier')) imports.set(text, { module });
  const names = clause.descendantsOfType(IMPORTED).map((item): NameUse => {
    const name = nodeName(item) || (field(item, 'key') ?? item).text;
    imports.set((field(item, 'alias') ?? field(item, 'value'))?.text ?? name, { module, name });
    return { kind: 'global', name, origin: module, line: startLine(item) };
  });
  return [{ kind: 'module', name: module, line: startLine(node) }, ...names];
}

/** The type in `toThrow(T)`, `toThrow(new T())` and `assert.throws(f, T)`. */
function expectedError(call: Node): NameUse[] {
  const callee = field(field(call, 'function'), 'property');
  const position = ['toThrow', 'toThrowError'].includes(callee?.text ?? '')
    ? 0
    : ['throws', 'rejects'].includes(callee?.text ?? '')
      ? 1
      : -1;
  const expected = withoutComments(field(call, 'arguments'))[position];
  const type = field(expected, 'constructor') ?? expected;
  return callee && type?.type === 'identifier' && /^[A-Z]\w*(Error|Exception)$/.test(type.text)
    ? [{ kind: 'exception', name: type.text, line: startLine(callee) }]
    : [];
}
