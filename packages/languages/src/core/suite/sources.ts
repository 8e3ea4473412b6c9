import { isUtf8 } from 'node:buffer';
import { extname } from 'node:path';
import { decodeText, encodeText, type Tree } from '@exgen/files';
import { LANGUAGES } from '../../list.ts';

const MAKEFILE = /\.mk$|(^|\/)(GNU)?makefile$/i;

/** Sources as UTF-8 with `\n`, from UTF-16 or Windows-1252 too. Data files stay as they are. */
export function normaliseSources(tree: Tree): Tree {
  return new Map(
    [...tree].map(([path, content]) => {
      const language = LANGUAGES.find(({ extensions, headers }) => [...extensions, ...headers].includes(extname(path)));
      if (!language && !MAKEFILE.test(path)) return [path, content];
      const isUnicode = isUtf8(content);
      const text = decodeText(content, isUnicode ? 'utf-8' : 'windows-1252');
      const statesItsEncoding = !isUnicode && language?.encodingDeclaration?.test(text ?? '');
      return [path, text === undefined || statesItsEncoding ? content : encodeText(text)];
    }),
  );
}
