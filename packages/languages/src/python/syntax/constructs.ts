import type { Node } from 'web-tree-sitter';
import { anyOf, calling, named, ofType, where } from '../../core/syntax/construct-finders.ts';
import { calleeName, closest, field, nodeName } from '../../core/syntax/nodes.ts';
import type { ConstructSyntax } from '../../core/syntax/syntax.ts';
import { baseClasses } from './declarations.ts';
import { DEFINITIONS, decoratorNames } from './names.ts';

const ENUMS = ['Enum', 'IntEnum', 'StrEnum', 'Flag', 'IntFlag'];
/** Bases that mark a kind of class, and hand nothing down. */
const MARKERS = ['object', 'ABC', 'Generic', 'Protocol', 'NamedTuple', 'TypedDict', ...ENUMS];

const comprehensions = ofType(
  'list_comprehension',
  'set_comprehension',
  'dictionary_comprehension',
  'generator_expression',
);
const abstract = named('ABC', 'ABCMeta', 'abstractmethod');
const dataclasses = where('class_definition', (node) => decoratorNames(node).join().includes('dataclass'));
const records = anyOf(named('namedtuple', 'NamedTuple', 'TypedDict'), dataclasses);
const streams = calling('map', 'filter', 'reduce');

export const constructs: ConstructSyntax = {
  sure: {
    classes: ofType('class_definition'),
    inheritance: where('class_definition', (node) => baseClasses(node).some((base) => !MARKERS.includes(base))),
    interfaces: anyOf(named('Protocol'), abstract),
    'abstract-classes': abstract,
    generics: anyOf(
      named('TypeVar', 'Generic'),
      where(DEFINITIONS, (node) => field(node, 'type_parameters')),
    ),
    enums: where('class_definition', (node) => baseClasses(node).some((base) => ENUMS.includes(base))),
    records,
    exceptions: ofType('raise_statement', 'try_statement'),
    streams,
    lambdas: ofType('lambda'),
    comprehensions,
    generators: ofType('yield', 'generator_expression'),
    async: (root) => root.descendantsOfType(['async', 'await']),
    regex: (root) => named('re')(root).filter((name) => closest(name, ['import_statement', 'import_from_statement'])),
    lists: anyOf(ofType('list', 'list_comprehension'), named('list', 'List'), calling('append')),
    maps: anyOf(
      ofType('dictionary', 'dictionary_comprehension'),
      named('dict', 'Dict', 'defaultdict', 'Counter', 'OrderedDict'),
    ),
    sets: anyOf(ofType('set', 'set_comprehension'), named('set', 'Set', 'frozenset')),
    sorting: calling('sorted', 'sort'),
  },
  doubtful: {
    loops: anyOf(comprehensions, streams),
    for: comprehensions,
    'nested-loops': where('for_in_clause', isNested),
    conditionals: ofType('if_clause'),
    interfaces: named('NotImplementedError'),
    'abstract-classes': named('NotImplementedError'),
    generics: ofType('generic_type'),
    structs: records,
    streams: comprehensions,
    // A parameter may be a list, a map or a set without a word in the source saying so.
    lists: anyOf(ofType('subscript', 'for_statement', 'for_in_clause'), calling('split', 'sorted', 'len', 'sum')),
    maps: anyOf(ofType('subscript'), calling('get', 'items', 'keys', 'values')),
    sets: calling('union', 'intersection', 'difference', 'issubset', 'add'),
    sorting: calling('most_common', 'nlargest', 'nsmallest', 'insort'),
  },
  ownReceivers: (call) => ['self', 'cls', nodeName(closest(call, ['class_definition']))],
  passesMethod(call) {
    const members = field(closest(call, ['class_definition']), 'body')?.namedChildren ?? [];
    return members.some((each) => nodeName(field(each, 'definition') ?? each) === calleeName(call));
  },
};

function isNested({ parent, previousNamedSibling }: Node): boolean {
  if (previousNamedSibling?.type === 'for_in_clause') return true;
  return !!parent && !!closest(parent, ['for_statement', 'while_statement', 'list_comprehension']);
}
