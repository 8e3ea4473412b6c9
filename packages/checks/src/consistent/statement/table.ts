import type { Nodes, Table } from 'mdast';
import { lineOf } from '../../markdown.ts';
import { type Claim, STATEMENT } from '../claim.ts';
import { isOneType, isPlainType } from '../types.ts';
import { readSignature } from './signature.ts';

/** Rows that give a name in one column, and its type or parameters in others. */
export function readTable({ children: [header, ...rows] }: Table): Claim[] {
  const column = (title: RegExp): number => header?.children.findIndex((cell) => title.test(textOf(cell).trim())) ?? -1;
  const functions = column(/^(function|method|signature)s?( name)?$/i);
  const kind = functions >= 0 ? 'function' : 'attribute';
  const columns =
    kind === 'function'
      ? [functions, column(/^(returns?( type)?|result type)$/i), column(/^(parameters?|arguments?)$/i)]
      : [column(/^(attribute|field|property)s?( name)?$/i), column(/^type$/i)];
  return rows.flatMap((row): Claim | [] => {
    const [name = '', type = '', list = ''] = columns.map((index) => textOf(row.children[index]).trim());
    const isListed = !name.includes('(') && /^\w+$|[,:]/.test(list) && !/^none$/i.test(list);
    const signature = (isListed && readSignature(`${name}(${list})`)) || readSignature(name);
    if (!signature) return [];
    // The cell may as well describe the result in words.
    const isCode = row.children[columns[1] ?? -1]?.children[0]?.type === 'inlineCode';
    const isTyped = isOneType(type) && (isCode || isPlainType(type));
    const line = lineOf(row);
    const place = { file: STATEMENT, line, endLine: line };
    return {
      ...signature,
      ...place,
      kind,
      type: signature.type ?? (isTyped ? type : undefined),
      side: 'statement',
      force: 'described',
    };
  });
}

function textOf(node: Nodes | undefined): string {
  if (node && 'children' in node) return node.children.map(textOf).join('');
  return node && 'value' in node ? node.value : '';
}
