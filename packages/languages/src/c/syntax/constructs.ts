import { anyOf, type ConstructSyntax, named, ofType } from '../../core/syntax/construct-finders.ts';
import { calleeName } from '../../core/syntax/nodes.ts';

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
    root.descendantsOfType('call_expression').map((node) => ({ node, name: calleeName(node), isOnOther: false })),
};
