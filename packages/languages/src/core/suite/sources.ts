import { isUtf8 } from 'node:buffer';
import { extname } from 'node:path';
import { decodeText, encodeText, type Tree } from '@exgen/files';
import { LANGUAGES } from '../../list.ts';

const MAKEFILE = /\.mk$|(^|\/)(GNU)?makefile$/i;

/** Sources as UTF-8 with `\n`, however an editor saved them. Data files stay as they are. */
export function normaliseSources(tree: Tree): Tree {
  return new Map(
    [...tree].map(([path, content]) => {
      const language = LANGUAGES.find(({ extensions, headers }) => [...extensions, ...headers].includes(extname(path)));
      const text = language || MAKEFILE.test(path) ? decodeText(content) : undefined;
      const statesItsEncoding = !isUtf8(content) && language?.encodingDeclaration?.test(text ?? '');
      return [path, text === undefined || statesItsEncoding ? content : encodeText(text)];
    }),
  );
}
