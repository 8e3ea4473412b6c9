import { constructs as inC } from '../../c/syntax/constructs.ts';
import { anyOf, calling, named, ofType, where } from '../../core/syntax/construct-finders.ts';
import { callArguments, field } from '../../core/syntax/nodes.ts';
import type { ConstructSyntax } from '../../core/syntax/syntax.ts';
import { CLASSES, parameterList } from './names.ts';

const abstract = where(CLASSES, ({ text }) => /\bvirtual\b[^;{]*=\s*0\s*;/.test(text));
const algorithms = calling('for_each', 'transform', 'accumulate', 'count_if', 'find_if', 'copy_if', 'all_of', 'any_of');

export const constructs: ConstructSyntax = {
  sure: {
    ...inC.sure,
    for: ofType('for_statement', 'for_range_loop'),
    classes: where('class_specifier', (node) => field(node, 'body')),
    structs: ofType('struct_specifier'),
    records: ofType('struct_specifier'),
    inheritance: ofType('base_class_clause'),
    interfaces: abstract,
    'abstract-classes': abstract,
    generics: ofType('template_declaration'),
    pointers: anyOf(ofType('pointer_declarator', 'new_expression'), named('unique_ptr', 'shared_ptr')),
    exceptions: ofType('throw_statement', 'try_statement'),
    lambdas: ofType('lambda_expression'),
    async: named('async', 'future', 'thread', 'jthread'),
    regex: named('regex', 'regex_match', 'regex_search', 'regex_replace'),
    lists: anyOf(named('vector', 'array', 'list', 'deque'), ofType('array_declarator')),
    maps: named('map', 'unordered_map', 'multimap'),
    sets: named('set', 'unordered_set', 'multiset'),
    sorting: calling('sort', 'stable_sort', 'partial_sort', 'qsort'),
  },
  doubtful: {
    loops: anyOf(ofType('goto_statement'), algorithms),
    while: ofType('do_statement'),
    classes: ofType('struct_specifier'),
    structs: ofType('class_specifier'),
    generics: ofType('template_argument_list'),
    pointers: ofType('reference_declarator', 'array_declarator', 'pointer_expression'),
    streams: anyOf(algorithms, named('cin', 'cout', 'istream', 'ostream', 'ifstream', 'ofstream', 'stringstream')),
    lists: ofType('subscript_expression', 'pointer_declarator'),
    sorting: named('set', 'map', 'priority_queue'),
  },
  ownReceivers: () => ['this'],
  accepts(definition, call) {
    const parameters = parameterList(definition)?.namedChildren ?? [];
    const needed = parameters.filter(({ type }) => type === 'parameter_declaration').length;
    return callArguments(call).length >= needed && callArguments(call).length <= parameters.length;
  },
};
