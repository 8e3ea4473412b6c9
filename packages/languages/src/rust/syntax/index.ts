import type { Node } from 'web-tree-sitter';
import { anyOf, calling, named, ofType } from '../../core/syntax/construct-finders.ts';
import { ancestors, field, lineRange, nodeName } from '../../core/syntax/nodes.ts';
import type { ConstructSyntax, DeclaredTest, LanguageSyntax } from '../../core/syntax/syntax.ts';
import { mutation } from './mutation.ts';
import { functions, isForTests, names } from './names.ts';

const iterators = calling('iter', 'into_iter', 'iter_mut', 'chars', 'bytes', 'fold', 'for_each');
const structs = ofType('struct_item');

const constructs: ConstructSyntax = {
  sure: {
    for: ofType('for_expression'),
    while: ofType('while_expression', 'loop_expression'),
    conditionals: ofType('if_expression', 'match_expression'),
    switch: ofType('match_expression'),
    interfaces: ofType('trait_item'),
    generics: ofType('type_parameters'),
    enums: ofType('enum_item'),
    structs,
    records: structs,
    pointers: anyOf(ofType('pointer_type'), named('Box', 'Rc', 'Arc')),
    streams: iterators,
    lambdas: ofType('closure_expression'),
    async: anyOf(ofType('await_expression'), calling('spawn')),
    regex: named('Regex'),
    lists: anyOf(named('Vec', 'vec', 'VecDeque'), ofType('array_type', 'array_expression')),
    maps: named('HashMap', 'BTreeMap'),
    sets: named('HashSet', 'BTreeSet'),
    sorting: calling('sort', 'sort_by', 'sort_by_key', 'sort_unstable', 'sort_unstable_by', 'sort_unstable_by_key'),
  },
  doubtful: {
    loops: iterators,
    classes: ofType('impl_item'),
    interfaces: ofType('impl_item'),
    pointers: ofType('reference_type'),
    exceptions: named('Result', 'Err', 'panic'),
    sorting: named('BTreeMap', 'BTreeSet', 'BinaryHeap'),
  },
  ownReceivers: () => ['self', 'Self'],
};

export const syntax: LanguageSyntax = {
  grammars: { '.rs': 'tree-sitter-rust/tree-sitter-rust.wasm' },
  entryPoint: (root) => root.namedChildren.filter(isMain).map(nodeName)[0],
  tests,
  functions,
  // Operators, loops and formatting call a trait's methods without naming them.
  isSpecial: ({ node }) => !!field(node.parent?.parent, 'trait'),
  isMain,
  tokens: {
    commentMark: '//',
    literals: ['string_literal', 'raw_string_literal', 'char_literal', 'integer_literal', 'float_literal'],
  },
  names,
  mutation,
  constructs,
  declarations: { isCompiled: true, ignoresArity: false, library: new Set() },
};

function isMain(node: Node): boolean {
  return node.type === 'function_item' && nodeName(node) === 'main';
}

/** The compiler finds them itself, so it can lose none. */
function tests(root: Node): DeclaredTest[] {
  return root
    .descendantsOfType('function_item')
    .filter(isForTests)
    .map((node) => {
      const scope = ancestors(node, ['mod_item']).map(nodeName).reverse();
      return { name: nodeName(node), scope, ...lineRange(node), unconditional: false };
    });
}
