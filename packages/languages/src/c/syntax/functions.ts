import type { Node } from 'web-tree-sitter';
import { calleeName, type FunctionDefinition, field } from '../../core/syntax/nodes.ts';

export function functions(root: Node): FunctionDefinition[] {
  return root.descendantsOfType('function_definition').flatMap((node) => {
    const body = field(node, 'body');
    return body ? { name: functionName(node), scope: [], node, body } : [];
  });
}

export function functionName(definition: Node): string {
  return declaredName(field(definition, 'declarator'))?.text ?? '';
}

/** The name inside the stars, brackets and parameter lists of a declarator. */
export function declaredName(declarator: Node | undefined): Node | undefined {
  if (!declarator || declarator.type.endsWith('identifier')) return declarator;
  const isWrapped = declarator.type === 'parenthesized_declarator';
  return declaredName(isWrapped ? declarator.namedChildren[0] : field(declarator, 'declarator'));
}

/** Whether memory is given back is more than an assertion can see. */
export function isSpecial({ body }: FunctionDefinition): boolean {
  const callees = body.descendantsOfType('call_expression').map(calleeName);
  return callees.includes('free') && field(body.parent, 'type')?.text === 'void';
}

export function isMain(node: Node): boolean {
  return node.type === 'function_definition' && functionName(node) === 'main';
}
