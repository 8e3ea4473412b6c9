import type { Node } from 'web-tree-sitter';
import { field, nodeName } from '../../core/syntax/nodes.ts';
import { plainShape } from '../../core/syntax/statement-nodes.ts';
import type { Callable, FunctionDefinition, StatementShape, StatementSyntax } from '../../core/syntax/syntax.ts';
import { readParameters } from './declarations.ts';
import { functions, modifierNames, TYPES, typesAround } from './names.ts';

export const statements: StatementSyntax = {
  terminator: ';',
  varying: [
    'Random',
    'random',
    'SecureRandom',
    'ThreadLocalRandom',
    'randomUUID',
    'shuffle',
    'now',
    'currentTimeMillis',
    'nanoTime',
  ],
  readShape,
  api: (root) => ({
    callables: functions(root).map(toCallable),
    names: root.descendantsOfType([...TYPES, 'enum_constant']).map(nodeName),
  }),
};

function readShape(node: Node): StatementShape {
  if (['import_declaration', 'package_declaration'].includes(node.type)) return { kind: 'import' };
  if (node.type === 'local_variable_declaration') {
    const declarators = node.childrenForFieldName('declarator');
    const value = declarators.length === 1 ? field(declarators[0], 'value') : undefined;
    const given = value?.type === 'array_initializer' ? `new ${field(node, 'type')?.text} ${value.text}` : value?.text;
    // Java lets no variable be declared twice, so the second time is an assignment.
    const standalone = declarators[0] && given && `${nodeName(declarators[0])} = ${given};`;
    return { kind: 'declaration', declares: declarators.map(nodeName), value, standalone };
  }
  if (node.type.endsWith('_declaration')) {
    const wrapper = node
      .descendantsOfType('method_declaration')
      .find((method) => nodeName(method) === 'main' || modifierNames(method).includes('Test'));
    return { kind: 'definition', declares: [nodeName(node)], body: field(wrapper, 'body') };
  }
  return plainShape(node);
}

function isConstant(declaration: Node): boolean {
  const modifiers = modifierNames(declaration);
  const value = field(field(declaration, 'declarator'), 'value');
  return modifiers.includes('static') || (modifiers.includes('final') && !!value?.type.endsWith('_literal'));
}

function toCallable({ name, node }: FunctionDefinition): Callable {
  const types = typesAround(node);
  const modifiers = modifierNames(node);
  const type = types.at(-1);
  const hasState =
    type?.type !== 'class_declaration' ||
    field(type, 'superclass') ||
    type.descendantsOfType('field_declaration').some((each) => !isConstant(each));
  const takesObject = node.type === 'method_declaration' && !modifiers.includes('static');
  return {
    name,
    owner: types.map(nodeName).join('.'),
    receiver: takesObject ? (hasState ? 'stateful' : 'stateless') : undefined,
    parameters: (readParameters(node) ?? []).map(({ name = '', type, rest }) => ({ name, type, isOptional: !!rest })),
    givesValue: field(node, 'type')?.type !== 'void_type',
    isPrivate: modifiers.includes('private'),
  };
}
