import type { Node } from 'web-tree-sitter';
import { anyOf, named, ofType, where } from '../../core/syntax/construct-finders.ts';
import { ancestors, callReceiver, field, lineRange, nodeName } from '../../core/syntax/nodes.ts';
import type { ConstructSyntax, DeclaredTest, LanguageSyntax } from '../../core/syntax/syntax.ts';
import { mutation } from './mutation.ts';
import { functions, names } from './names.ts';

/** The library calls these through its interfaces. */
const SPECIAL_METHODS = /^(String|GoString|Error|Unwrap|Len|Less|Swap|(Unm|M)arshal\w+)$/;

const usesPackage = (...packages: string[]) =>
  where('call_expression', (call) => packages.includes(callReceiver(call)?.text ?? ''));
const switches = ofType('expression_switch_statement', 'type_switch_statement');
const structs = ofType('struct_type');

const constructs: ConstructSyntax = {
  sure: {
    while: where('for_statement', ({ namedChildren }) => !namedChildren.some(({ type }) => type.endsWith('_clause'))),
    conditionals: anyOf(ofType('if_statement'), switches),
    switch: switches,
    interfaces: ofType('interface_type'),
    generics: ofType('type_parameter_list'),
    enums: ofType('iota'),
    structs,
    records: structs,
    pointers: ofType('pointer_type'),
    lambdas: ofType('func_literal'),
    async: ofType('go_statement', 'channel_type'),
    regex: usesPackage('regexp'),
    lists: ofType('slice_type', 'array_type', 'implicit_length_array_type'),
    maps: ofType('map_type'),
    sorting: where('call_expression', (call) => /^(sort\.|slices\.Sort)/.test(call.text)),
  },
  doubtful: {
    while: ofType('for_statement'),
    classes: ofType('method_declaration'),
    exceptions: named('error', 'panic', 'recover'),
    sets: ofType('map_type'),
  },
  ownReceivers: (call) =>
    ancestors(call, ['method_declaration']).map((method) => nodeName(field(method, 'receiver')?.firstNamedChild)),
};

export const syntax: LanguageSyntax = {
  grammars: { '.go': 'tree-sitter-go/tree-sitter-go.wasm' },
  entryPoint: (root) => root.namedChildren.filter(isMain).map(nodeName)[0],
  tests,
  functions,
  isSpecial: ({ name, scope }) => (scope.length > 0 ? SPECIAL_METHODS.test(name) : name === 'init'),
  isMain,
  tokens: {
    commentMark: '//',
    literals: ['interpreted_string_literal', 'raw_string_literal', 'rune_literal', 'int_literal', 'float_literal'],
  },
  names,
  mutation,
  constructs,
  declarations: { isCompiled: true, ignoresArity: false, library: new Set() },
};

function isMain(node: Node): boolean {
  return node.type === 'function_declaration' && nodeName(node) === 'main';
}

/** `go test` finds them itself, so it can lose none. */
function tests(root: Node): DeclaredTest[] {
  return functions(root)
    .filter(({ name, scope }) => scope.length === 0 && /^(Test(?!Main$)|Example|Fuzz)(?![a-z])/.test(name))
    .map(({ name, scope, node }) => ({ name, scope, ...lineRange(node), unconditional: false }));
}
