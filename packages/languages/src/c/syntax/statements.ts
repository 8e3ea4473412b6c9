import type { Node } from 'web-tree-sitter';
import { field, nodeName } from '../../core/syntax/nodes.ts';
import { plainShape } from '../../core/syntax/statement-nodes.ts';
import type { Callable, FunctionDefinition, StatementShape, StatementSyntax } from '../../core/syntax/syntax.ts';
import { declaredName, functionName, functions, storageClass } from './names.ts';

export const statements: StatementSyntax = {
  terminator: ';',
  varying: ['rand', 'random', 'drand48', 'clock', 'gettimeofday'],
  readShape,
  api(root) {
    const callables = functions(root).map(toCallable);
    const constants = root.descendantsOfType(['enumerator', 'preproc_def', 'preproc_function_def']).map(nodeName);
    return { callables, names: [...callables.map(({ name }) => name), ...constants] };
  },
};

function readShape(node: Node): StatementShape {
  if (/^(preproc_include|return_statement|type_definition)$|_specifier$/.test(node.type)) return { kind: 'import' };
  if (node.type === 'function_definition') {
    const name = functionName(node);
    const isWrapper = name === 'main' || name.startsWith('test_');
    return { kind: 'definition', declares: [name], body: isWrapper ? field(node, 'body') : undefined };
  }
  if (node.type === 'declaration') {
    const declarators = node.childrenForFieldName('declarator');
    const value = declarators.length === 1 ? field(declarators[0], 'value') : undefined;
    // A prototype says nothing new, like an #include.
    if (!value && node.descendantsOfType('function_declarator').length > 0) return { kind: 'import' };
    return { kind: 'declaration', declares: declarators.map((each) => declaredName(each)?.text ?? ''), value };
  }
  return plainShape(node);
}

function toCallable({ name, node }: FunctionDefinition): Callable {
  const declarator = field(node, 'declarator');
  const parameters = (declarator?.descendantsOfType('parameter_list')[0]?.namedChildren ?? [])
    .filter((each) => field(each, 'declarator'))
    .map((each) => ({
      name: declaredName(field(each, 'declarator'))?.text ?? '',
      type:
        field(each, 'type')?.text +
        '[]'.repeat(each.descendantsOfType(['pointer_declarator', 'array_declarator']).length),
    }));
  const givesValue = field(node, 'type')?.text !== 'void' || declarator?.type === 'pointer_declarator';
  return { name, parameters, givesValue, isPrivate: storageClass(node) === 'static' };
}
