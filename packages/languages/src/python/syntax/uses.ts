import type { Node } from 'web-tree-sitter';
import type { NameUse } from '../../core/syntax/declarations.ts';
import { calleeName, field, startLine, withoutComments } from '../../core/syntax/nodes.ts';
import { type DynamicGrammar, dynamicUses, type Imports, keyUse, keyUses } from '../../core/syntax/symbol-nodes.ts';

const GRAMMAR: DynamicGrammar = {
  members: { attribute: 'attribute' },
  calls: { call: 'function' },
  assignments: { assignment: ['left', 'right'], for_statement: ['left', 'none'], for_in_clause: ['left', 'none'] },
  binders: ['parameters', 'lambda_parameters', 'pattern_list', 'as_pattern_target'],
  literals: ['string', 'list', 'dictionary', 'set', 'tuple', 'list_comprehension'],
};

export function used(root: Node): NameUse[] {
  const imports: Imports = new Map();
  const imported = root
    .descendantsOfType(['import_statement', 'import_from_statement'])
    .flatMap((statement) => readImport(statement, imports));
  return [
    ...imported,
    ...dynamicUses(root, GRAMMAR, imports),
    ...root.descendantsOfType('call').flatMap(namedInCall),
    ...keyUses(root.descendantsOfType('dictionary'), 'key'),
    ...root.descendantsOfType('subscript').flatMap((node) => keyUse(field(node, 'subscript'), 'key')),
    ...keyUses(
      root.descendantsOfType('return_statement').map((node) => node.firstNamedChild),
      'result-key',
    ),
  ];
}

function readImport(statement: Node, imports: Imports): NameUse[] {
  const from = field(statement, 'module_name');
  const module = from && lastPart(from);
  const names = statement.childrenForFieldName('name').map((node): NameUse => {
    const name = lastPart(field(node, 'name') ?? node);
    imports.set((field(node, 'alias') ?? node).text, module ? { module, name } : { module: name });
    return { kind: module ? 'global' : 'module', name, origin: module, line: startLine(node) };
  });
  return module ? [{ kind: 'module', name: module, line: startLine(statement) }, ...names] : names;
}

/** The type in `raises(T)`, and the attribute in `getattr(x, "a")`. */
function namedInCall(call: Node): NameUse[] {
  const name = calleeName(call);
  const [first, second] = withoutComments(field(call, 'arguments'));
  if (
    ['raises', 'assertRaises', 'assertRaisesRegex'].includes(name) &&
    /^(identifier|attribute)$/.test(first?.type ?? '')
  )
    return [{ kind: 'exception', name: lastPart(first as Node), line: startLine(call) }];
  if (name === 'getattr' && second?.type === 'string')
    return [{ kind: 'member', name: second.namedChildren[1]?.text ?? '', line: startLine(call) }];
  return [];
}

function lastPart({ text }: Node): string {
  return text.slice(text.lastIndexOf('.') + 1);
}
