import type { Step, Term } from '../../core/replay/terms.ts';

type Variable = (id: number) => string;

const CONSTRUCTORS: Record<string, string> = {
  frozenset: 'frozenset',
  deque: 'deque',
  ndarray: 'np.array',
  Series: 'pd.Series',
  DataFrame: 'pd.DataFrame',
};
const BUILT_INS = ['len', 'str', 'repr', 'bool', 'abs', 'int', 'float', 'iter', 'next', 'reversed'];
const OPERATORS: Record<string, string> = {
  ...{ eq: '==', ne: '!=', lt: '<', le: '<=', gt: '>', ge: '>=' },
  ...{ add: '+', sub: '-', mul: '*', truediv: '/', floordiv: '//', mod: '%', pow: '**', and: '&', or: '|' },
};

export function spell(term: Term, variable: Variable): string {
  const inner = (each: Term): string => spell(each, variable);
  switch (term.kind) {
    case 'none':
      return 'None';
    case 'bool':
      return term.value ? 'True' : 'False';
    case 'number':
      return term.isFloat && /^-?\d+$/.test(`${term.value}`) ? `${term.value}.0` : `${term.value}`;
    case 'text':
      return JSON.stringify(term.value);
    case 'map':
      return `{${term.entries.map((entry) => entry.map(inner).join(': ')).join(', ')}}`;
    case 'constant':
      return term.code;
    case 'object':
      return variable(term.id);
    case 'opaque':
      return '...';
    default:
      return spellCollection(term.type, term.items.map(inner));
  }
}

function spellCollection(type: string, items: string[]): string {
  const list = items.join(', ');
  if (type === 'tuple') return `(${list}${items.length === 1 ? ',' : ''})`;
  if (type === 'set') return list ? `{${list}}` : 'set()';
  return Object.hasOwn(CONSTRUCTORS, type) ? `${CONSTRUCTORS[type]}([${list}])` : `[${list}]`;
}

export function spellStep({ kind, name, owner, receiver, args, keywords = [] }: Step, variable: Variable): string {
  const holder = receiver === undefined ? owner : variable(receiver);
  if (kind === 'get') return `${holder}.${name}`;
  const values = args.map((arg, at) => {
    const keyword = keywords[at - (args.length - keywords.length)];
    return `${keyword ? `${keyword}=` : ''}${spell(arg, variable)}`;
  });
  const special = /^__(\w+)__$/.exec(name)?.[1] ?? '';
  if (BUILT_INS.includes(special)) return `${special}(${holder})`;
  if (Object.hasOwn(OPERATORS, special)) return `(${holder} ${OPERATORS[special]} ${values[0]})`;
  if (special === 'contains') return `(${values[0]} in ${holder})`;
  if (special === 'getitem') return `${holder}[${values[0]}]`;
  return `${holder ? `${holder}.` : ''}${name}(${values.join(', ')})`;
}
