import { join } from 'node:path';
import { decodeText } from '@exgen/files';
import type { Folder } from '../../folder.ts';
import type { Passage } from '../../origins.ts';

const NAMES = [
  /^(statement|problem|instructions?|exercise|assignment|task|description|spec|handout|writeup).*\.(md|markdown|txt|rst)$/i,
  /^readme(\.(md|markdown|txt|rst))?$/i,
];
/** Such a folder is a part of an assignment, whose statement may lie beside it. */
const PART = /^(src|source|gradescope|grading)$|grader/i;
const MACHINERY =
  /run_autograder|run_tests\.py|setup\.sh|autograder\.zip|gradescope[-_]utils|results\.json|\/autograder\//;

/** A README here is often for the staff. Its sections on the autograder are left out, and the rest must name the program. */
export function findStatement(folder: Folder, programNames: readonly string[]): Passage | undefined {
  const parent = PART.test(folder.name) ? folder.parent() : undefined;
  for (const pattern of NAMES)
    for (const [around, path] of [
      [parent, '..'],
      [folder, '.'],
    ] as const) {
      const name = around?.files.find((each) => pattern.test(each));
      const whole = (name && decodeText(around?.file(name) ?? new Uint8Array())) || '';
      const sections = whole
        .split(/^(?=#+ )/m)
        .map((text) => (MACHINERY.test(text) ? text.replace(/[^\n]/g, '') : text));
      const text = sections.join('');
      const namesProgram = programNames.some((each) => text.toLowerCase().includes(each.toLowerCase()));
      const isSure = text === whole && !/\b(autograder|gradescope)\b/i.test(whole) && around === folder;
      if (name && text.trim() && (namesProgram || isSure)) return { text, origin: join(path, name) };
    }
  return undefined;
}
