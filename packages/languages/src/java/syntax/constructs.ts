import type { Node } from 'web-tree-sitter';
import { anyOf, calling, named, ofType, where } from '../../core/syntax/construct-finders.ts';
import { field, nodeName } from '../../core/syntax/nodes.ts';
import type { ConstructSyntax } from '../../core/syntax/syntax.ts';
import { modifierNames, typesAround } from './names.ts';

const streams = anyOf(
  calling('stream', 'parallelStream', 'chars', 'codePoints', 'lines'),
  named('Stream', 'IntStream', 'LongStream', 'DoubleStream', 'Collectors'),
);
/** Every Java program is in a class, so only one that has objects counts. */
const hasInstances = (type: Node): boolean =>
  (field(type, 'body')?.namedChildren ?? []).some(
    (member) =>
      ['field_declaration', 'method_declaration'].includes(member.type) && !modifierNames(member).includes('static'),
  );

export const constructs: ConstructSyntax = {
  sure: {
    'do-while': ofType('do_statement'),
    classes: where(['class_declaration', 'record_declaration'], hasInstances),
    inheritance: ofType('superclass'),
    interfaces: ofType('interface_declaration', 'super_interfaces'),
    'abstract-classes': where('class_declaration', (type) => modifierNames(type).includes('abstract')),
    generics: ofType('type_parameters'),
    enums: ofType('enum_declaration'),
    records: ofType('record_declaration'),
    exceptions: ofType('throw_statement', 'try_statement', 'try_with_resources_statement'),
    streams,
    lambdas: ofType('lambda_expression', 'method_reference'),
    async: named('CompletableFuture', 'Future', 'ExecutorService', 'Thread'),
    regex: anyOf(named('Pattern', 'Matcher'), calling('matches', 'replaceAll', 'replaceFirst')),
    lists: anyOf(
      named('List', 'ArrayList', 'LinkedList'),
      ofType('array_access', 'array_creation_expression', 'array_initializer'),
    ),
    maps: named('Map', 'HashMap', 'TreeMap', 'LinkedHashMap', 'EnumMap', 'ConcurrentHashMap'),
    sets: named('Set', 'HashSet', 'TreeSet', 'LinkedHashSet', 'EnumSet'),
    sorting: calling('sort', 'sorted', 'parallelSort'),
  },
  doubtful: {
    loops: anyOf(streams, calling('forEach')),
    for: calling('forEach'),
    while: ofType('do_statement'),
    classes: ofType('class_declaration', 'record_declaration'),
    inheritance: ofType('super_interfaces', 'extends_interfaces'),
    generics: ofType('type_arguments'),
    structs: ofType('record_declaration'),
    exceptions: ofType('throws'),
    regex: calling('split'),
    lists: ofType('array_type'),
    sorting: named('TreeMap', 'TreeSet', 'PriorityQueue', 'Comparator', 'Comparable'),
  },
  ownReceivers: (call) => ['this', ...typesAround(call).map(nodeName)],
  accepts(definition, call) {
    const parameters = field(definition, 'parameters')?.namedChildren ?? [];
    const isOpen = parameters.some(({ type }) => type === 'spread_parameter');
    const isNear = typesAround(call).some(({ id }) => id === typesAround(definition).at(-1)?.id);
    return isNear && (isOpen || parameters.length === field(call, 'arguments')?.namedChildCount);
  },
};
