import type { Step, Term } from '../../core/replay/terms.ts';

type Variable = (id: number) => string;

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

/** Strings are in double quotes. */
export function spell(term: Term, variable: Variable): string {
  const inner = (each: Term): string => spell(each, variable);
  switch (term.kind) {
    case 'none':
      return term.type ?? 'null';
    case 'bool':
    case 'number':
    case 'text':
      return JSON.stringify(term.value);
    case 'map': {
      if (term.type === 'Map')
        return construct(
          'Map',
          term.entries.map((entry) => `[${entry.map(inner).join(', ')}]`),
        );
      const members = term.entries.map(([key, item]) => `${spellKey(key, variable)}: ${inner(item)}`);
      return members.length > 0 ? `{ ${members.join(', ')} }` : '{}';
    }
    case 'constant':
      return term.code;
    case 'object':
      return variable(term.id);
    case 'opaque':
      return '…';
    case 'set':
      return construct('Set', term.items.map(inner));
    default:
      return `[${term.items.map(inner).join(', ')}]`;
  }
}

function construct(type: string, items: string[]): string {
  return `new ${type}(${items.length > 0 ? `[${items.join(', ')}]` : ''})`;
}

function spellKey(key: Term, variable: Variable): string {
  if (key.kind !== 'text' || key.value === '__proto__') return `[${spell(key, variable)}]`;
  return IDENTIFIER.test(key.value) || /^(0|[1-9]\d{0,8})$/.test(key.value) ? key.value : spell(key, variable);
}

export function spellStep({ kind, name, owner, receiver, args, isAsync }: Step, variable: Variable): string {
  const holder = receiver === undefined ? owner : variable(receiver);
  const member = IDENTIFIER.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`;
  const callee = `${isAsync ? 'await ' : ''}${kind === 'new' ? 'new ' : ''}${holder ? holder + member : name}`;
  return kind === 'get' ? callee : `${callee}(${args.map((arg) => spell(arg, variable)).join(', ')})`;
}
