import type { Block } from '../../statement/blocks.ts';
import { type Claim, inStatement } from '../claim.ts';
import { isOneType, isPlainType } from '../types.ts';
import { readSignature } from './signature.ts';

/** Rows that give a name in one column, and its type or parameters in others. */
export function readTable({ rows: [header, ...rows] }: Block): Claim[] {
  const column = (title: RegExp): number => header?.cells.findIndex((cell) => title.test(cell)) ?? -1;
  const functions = column(/^(function|method|signature)s?( name)?$/i);
  const kind = functions >= 0 ? 'function' : 'attribute';
  const columns =
    kind === 'function'
      ? [functions, column(/^(returns?( type)?|result type)$/i), column(/^(parameters?|arguments?)$/i)]
      : [column(/^(attribute|field|property)s?( name)?$/i), column(/^type$/i)];
  return rows.flatMap(({ line, cells }): Claim | [] => {
    const [name = '', type = '', list = ''] = columns.map((index) => cells[index]?.replaceAll('`', ''));
    const isListed = !name.includes('(') && /^\w+$|[,:]/.test(list) && !/^none$/i.test(list);
    const signature = (isListed && readSignature(`${name}(${list})`)) || readSignature(name);
    if (!signature) return [];
    // The cell may as well describe the result in words.
    const isTyped = isOneType(type) && (cells[columns[1] ?? -1]?.startsWith('`') || isPlainType(type));
    return { ...signature, ...inStatement('stated', line), kind, type: signature.type ?? (isTyped ? type : undefined) };
  });
}
