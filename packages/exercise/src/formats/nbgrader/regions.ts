import { decodeText } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import type { Folder } from '../../folder.ts';
import type { Passage } from '../../origins.ts';
import { foldersUpFrom } from '../around.ts';

export const CONFIG = 'nbgrader_config.py';

type Marks = [begin: string, end: string];

export interface Delimiters {
  solution: Marks;
  hidden: Marks;
}

/** nbgrader's own, unless the course's config sets others. Its options are spelled "delimeter". */
export function readDelimiters(folder: Folder): Delimiters {
  const bytes = foldersUpFrom(folder)
    .map((each) => each.folder.file(CONFIG))
    .find(Boolean);
  const config = (bytes && decodeText(bytes)) ?? '';
  const marks = (name: string, usual: string): Marks =>
    ['begin', 'end'].map(
      (end) =>
        new RegExp(`^c\\.\\w+\\.${end}_${name}_delimeter\\s*=\\s*u?(["'])(.+?)\\1`, 'm').exec(config)?.[2] ??
        `${end.toUpperCase()} ${usual}`,
    ) as Marks;
  return { solution: marks('solution', 'SOLUTION'), hidden: marks('test', 'HIDDEN TESTS') };
}

/** Each region gives way to the lines of `stub`, indented as its first mark is. */
export function replaceRegions(
  lines: readonly Passage[],
  [begin, end]: Marks,
  stub: readonly string[] = [],
): Passage[] {
  let isInside = false;
  const kept = lines.flatMap((line) => {
    const [wasInside, begins] = [isInside, line.text.includes(begin)];
    if (begins && wasInside) throw new ExgenError('input', `${line.label} has ${begin} twice before ${end}.`);
    isInside = begins || (isInside && !line.text.includes(end));
    if (begins) return stub.map((text) => ({ ...line, text: `${/^[ \t]*/.exec(line.text)?.[0]}${text}\n` }));
    return wasInside || line.text.includes(end) ? [] : line;
  });
  if (isInside) throw new ExgenError('input', `${lines[0]?.label} has ${begin}, and no ${end}.`);
  return kept;
}
