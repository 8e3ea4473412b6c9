import type { Node } from 'web-tree-sitter';
import { callArguments, calleeName, field, nodeName } from '../../core/syntax/nodes.ts';
import type { Callable, FunctionDefinition, StatementShape, StatementSyntax } from '../../core/syntax/syntax.ts';
import { decoratorNames, functions } from './names.ts';

export const statements: StatementSyntax = {
  terminator: '',
  varying: ['random', 'secrets', 'uuid', 'now', 'utcnow', 'today', 'urandom'],
  readShape,
  readAssertion(statement) {
    const call = statement.type === 'with_statement' ? statement.descendantsOfType('call')[0] : undefined;
    const [[error], body] = [callArguments(call), field(statement, 'body')];
    const isRaises = ['raises', 'assertRaises'].includes(calleeName(call));
    return isRaises && error && body?.namedChildCount === 1 ? { code: body.text, error: error.text } : undefined;
  },
  api: (root) => ({
    callables: functions(root).flatMap(toCallable),
    names: root.namedChildren.map(readShape).flatMap(({ kind, declares = [] }) => (kind === 'import' ? [] : declares)),
  }),
};

function readShape(node: Node): StatementShape {
  const inner = node.firstNamedChild;
  const definition = field(node, 'definition') ?? node;
  if (definition.type.endsWith('_definition')) {
    const name = nodeName(definition);
    const isWrapper = name === 'main' || name.startsWith('test_');
    return { kind: 'definition', declares: [name], body: isWrapper ? field(definition, 'body') : undefined };
  }
  if (node.type.startsWith('import_'))
    return {
      kind: 'import',
      declares: node.childrenForFieldName('name').map((each) => (field(each, 'alias') ?? each).text),
    };
  if (node.type === 'if_statement' && field(node, 'condition')?.firstChild?.text === '__name__')
    return { kind: 'other', body: field(node, 'consequence') };
  if (node.type !== 'expression_statement' || inner?.type === 'augmented_assignment') return { kind: 'other' };
  if (inner?.type !== 'assignment') return { kind: 'expression' };
  const left = field(inner, 'left');
  if (!left || ['attribute', 'subscript'].includes(left.type)) return { kind: 'other' };
  return {
    kind: 'declaration',
    declares: left.descendantsOfType('identifier').map(({ text }) => text),
    value: field(inner, 'right'),
  };
}

function toCallable({ name, scope: [owner, ...deeper], node, body }: FunctionDefinition): Callable[] {
  const around = (node.parent?.type === 'decorated_definition' ? node.parent : node).parent?.parent;
  if (deeper.length > 0 || (owner && around?.type !== 'class_definition')) return [];
  const decorators = decoratorNames(node);
  const parameters = (field(node, 'parameters')?.namedChildren ?? [])
    .filter(({ type }) => !type.endsWith('separator') && type !== 'comment')
    .slice(owner && !decorators.includes('staticmethod') ? 1 : 0)
    .map((each) => ({
      name: each.descendantsOfType('identifier')[0]?.text ?? '',
      type: field(each, 'type')?.text,
      isOptional: each.type.includes('default') || each.text.startsWith('*'),
    }));
  if (owner && name === '__init__') return [{ name: owner, owner, parameters, givesValue: true, isPrivate: false }];
  const takesObject = owner && !decorators.some((each) => ['staticmethod', 'classmethod'].includes(each));
  const hasState = around
    ?.descendantsOfType('assignment')
    .some((each) => field(each, 'left')?.type === 'attribute' || each.parent?.parent?.parent?.id === around.id);
  const receiver = takesObject ? (hasState ? 'stateful' : 'stateless') : undefined;
  const givesValue = body.descendantsOfType(['return_statement', 'yield']).some((each) => each.namedChildCount > 0);
  return [{ name, owner, receiver, parameters, givesValue, isPrivate: name.startsWith('_') }];
}
