import type { Node } from 'web-tree-sitter';
import { anyOf, type ConstructSyntax, ofType, spelled } from '../../core/syntax/construct-finders.ts';
import { field } from '../../core/syntax/nodes.ts';

const named = (...words: string[]): ((root: Node) => Node[]) => spelled(['identifier'], ...words);
const structs = ofType('struct_specifier', 'field_expression');

export const constructs: ConstructSyntax = {
  sure: {
    for: ofType('for_statement'),
    while: ofType('while_statement'),
    'do-while': ofType('do_statement'),
    conditionals: ofType('if_statement', 'conditional_expression', 'switch_statement'),
    switch: ofType('switch_statement'),
    enums: ofType('enum_specifier'),
    structs,
    records: structs,
    pointers: ofType('pointer_declarator', 'pointer_expression'),
    regex: named('regcomp', 'regexec'),
    lists: ofType('array_declarator', 'subscript_expression'),
    sorting: named('qsort'),
  },
  doubtful: {
    loops: ofType('goto_statement'),
    while: ofType('do_statement'),
    pointers: ofType('array_declarator'),
    lists: anyOf(ofType('pointer_declarator'), named('malloc', 'calloc')),
  },
  calls: (root) =>
    root
      .descendantsOfType('call_expression')
      .map((node) => ({ node, name: field(node, 'function')?.text ?? '', isOnOther: false })),
};
