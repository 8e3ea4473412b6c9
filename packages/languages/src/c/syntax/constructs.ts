import { anyOf, named, ofType } from '../../core/syntax/construct-finders.ts';
import type { ConstructSyntax } from '../../core/syntax/syntax.ts';

const structs = ofType('struct_specifier', 'field_expression');

export const constructs: ConstructSyntax = {
  sure: {
    'do-while': ofType('do_statement'),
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
};
