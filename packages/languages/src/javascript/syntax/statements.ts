import type { Node } from 'web-tree-sitter';
import { callArguments, calleeName, field, nodeName } from '../../core/syntax/nodes.ts';
import { plainShape } from '../../core/syntax/statement-nodes.ts';
import type { Callable, FunctionDefinition, StatementShape, StatementSyntax } from '../../core/syntax/syntax.ts';
import { parameterNodes } from './declarations.ts';
import { CLASSES, functions } from './names.ts';

const BINDINGS = ['identifier', 'shorthand_property_identifier_pattern'];

export const statements: StatementSyntax = {
  terminator: '',
  varying: ['random', 'randomUUID', 'getRandomValues', 'now', 'new Date()'],
  readShape,
  api(root) {
    const callables = functions(root).flatMap(toCallable);
    const shapes = root.namedChildren.map((node) => readShape(field(node, 'declaration') ?? node));
    const declared = shapes.flatMap(({ kind, declares = [] }) => (kind === 'import' ? [] : declares));
    return { callables, names: [...declared, ...callables.map(({ name, owner }) => owner ?? name)] };
  },
};

// `var` outlives the statement, and may be said twice.
function readShape(node: Node): StatementShape {
  const inner = node.firstNamedChild;
  if (node.type === 'import_statement') return importShape(node);
  if (['lexical_declaration', 'variable_declaration'].includes(node.type)) {
    const bound = node.namedChildren.flatMap((each) => field(each, 'name')?.descendantsOfType(BINDINGS) ?? []);
    const value = node.namedChildCount === 1 ? field(inner, 'value') : undefined;
    return {
      kind: calleeName(value) === 'require' ? 'import' : 'declaration',
      declares: bound.map(({ text }) => text),
      value,
      standalone: `var${node.text.slice(node.firstChild?.text.length)}`,
    };
  }
  const definition = field(node, 'declaration') ?? node;
  if (definition.type.endsWith('_declaration') || definition.type === 'function_signature') {
    const name = nodeName(definition) || nodeName(definition.firstNamedChild ?? definition);
    if (name === 'main') return { kind: 'definition', body: field(definition, 'body') };
    const isValue = definition.type.includes('function') || definition.type.includes('class');
    return {
      kind: 'definition',
      declares: [name],
      standalone: isValue ? `var ${name} = ${definition.text}` : undefined,
    };
  }
  if (node.type === 'expression_statement' && ['test', 'it', 'describe'].includes(field(inner, 'function')?.text ?? ''))
    return { kind: 'other', body: field(callArguments(inner)[1], 'body') };
  return plainShape(node);
}

function importShape(node: Node): StatementShape {
  const module = `require(${field(node, 'source')?.text})`;
  const bound = node.descendantsOfType('identifier').flatMap((each): [string, string][] => {
    if (each.parent?.type === 'namespace_import') return [[each.text, module]];
    if (each.parent?.type !== 'import_specifier') return [[each.text, `${module}.default ?? ${module}`]];
    return each.nextNamedSibling ? [] : [[each.text, `${module}.${nodeName(each.parent)}`]];
  });
  return {
    kind: 'import',
    declares: bound.map(([name]) => name),
    standalone: bound.map(([name, value]) => `var ${name} = ${value};`).join(' '),
  };
}

function toCallable({ name, scope: [owner, ...deeper], node, body }: FunctionDefinition): Callable[] {
  const around = node.parent?.parent;
  if (deeper.length > 0 || (owner && !CLASSES.includes(around?.type ?? ''))) return [];
  const parameters = parameterNodes(node).map((each) => ({
    name: each.descendantsOfType(BINDINGS)[0]?.text ?? '',
    type: field(each, 'type')?.firstNamedChild?.text,
    isOptional:
      ['assignment_pattern', 'optional_parameter'].includes(each.type) ||
      each.text.startsWith('...') ||
      !!field(each, 'value'),
  }));
  if (owner && name === 'constructor') return [{ name: owner, owner, parameters, givesValue: true, isPrivate: false }];
  const takesObject = owner && !node.children.some(({ type }) => type === 'static');
  const hasState = around?.descendantsOfType('this').some(({ parent }) => parent?.parent?.type !== 'call_expression');
  const results = body.descendantsOfType(['return_statement', 'yield_expression']);
  const receiver = takesObject ? (hasState ? 'stateful' : 'stateless') : undefined;
  const givesValue = body.type !== 'statement_block' || results.some((each) => each.namedChildCount > 0);
  return [{ name, owner, receiver, parameters, givesValue, isPrivate: name.startsWith('_') || name.startsWith('#') }];
}
