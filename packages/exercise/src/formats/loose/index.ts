import { basename, join } from 'node:path';
import { decodeText } from '@exgen/files';
import { listSome } from '@exgen/protocol';
import { STATEMENT } from '../../bundle.ts';
import { isAbove } from '../../course/reach.ts';
import type { Description, Source } from '../../course/schema.ts';
import type { Folder } from '../../folder.ts';
import { ImportedExercise } from '../../format.ts';
import { assemble } from './assemble.ts';
import { doubtAbout } from './doubts.ts';
import { type Layout, PARTS } from './layout.ts';
import { isDocument, isSource, readName, stemOf } from './names.ts';
import { entriesOf, originOf, type Piece, textIn } from './piece.ts';
import type { Placed } from './place.ts';
import { assignRoles, type Roles } from './roles.ts';

export const LOOSE = 'loose files';

/** An exercise in no platform's format: as an instructor keeps it, or as a chat model hands it over. */
export async function readLoose(folder: Folder, layout: Layout): Promise<ImportedExercise> {
  const roles = await assignRoles(folder, layout);
  const { shared, ...placed } = await assemble(folder, roles, layout);
  const imported = new ImportedExercise();
  const prose = roles.statement.filter(({ real, content }) => !isDocument(real) && decodeText(content) !== undefined);
  const [first] = prose;
  const passages = prose
    .flatMap((piece) => [{ text: '\n' }, { text: textIn(piece), origin: originOf(piece) }])
    .slice(1);
  if (first) add(imported, STATEMENT, prose.length > 1 ? { ...first, passages } : first);
  for (const part of ['starter', 'solution', 'tests'] as const)
    for (const piece of placed[part]) add(imported, join(part, piece.path), piece);
  // New tests go into the folder that is checked out, beside where this one would be.
  for (const { path, real, branch } of placed.tests) if (branch) imported.origins.set(join('tests', path), real);
  const title =
    /^#\s+(.*\S)/m.exec(first ? textIn(first) : '')?.[1] ?? (layout.file ? stemOf(layout.file) : folder.name);
  imported.setSettings({ title, ...layout.settings, language: roles.language });
  imported.notes.push(...PARTS.map((part) => noteOn(part, roles, placed, layout)));
  if (shared.length > 0) imported.notes.push(`shared: ${listSome(entriesOf(shared))}`);
  if (!first && roles.statement.length > 0) imported.notes.push('exgen cannot read a statement of that kind.');
  if (layout.isCandidate) return imported;
  if (!first) imported.lacks.add('statement');
  if (placed.starter.length === 0) imported.lacks.add('starter');
  imported.doubtAbout = (checks) => doubtAbout(checks, roles, placed);
  const [test] = roles.tests;
  if (test && test.entry === test.real && (layout.file || isAbove(test.real)))
    imported.testPrefix = readName(stemOf(test.real)).key;
  imported.isSolutionGuessed = roles.basis === 'rest';
  imported.taken = toDescription(roles);
  return imported;
}

/** Files that lie in place are left to the guess, so that one which is added later is not missed. */
function toDescription(roles: Roles): Description {
  const described = PARTS.flatMap((part): [string, Source][] => {
    const [first] = roles[part];
    if (!first || (part === 'solution' && roles.basis === 'rest') || first.passages) return [];
    if (first.branch) return part === 'tests' ? [] : [[part, { branch: first.branch }]];
    const isApart = ({ entry, real }: Piece): boolean => entry !== '.' && (entry !== real || isAbove(real));
    return part === 'statement' || roles[part].every(isApart) ? [[part, entriesOf(roles[part])]] : [];
  });
  return Object.fromEntries(described);
}

function add(imported: ImportedExercise, path: string, piece: Piece): void {
  const isTestOfBranch = piece.branch && path.startsWith('tests/') && isSource(path);
  const passages = piece.passages ?? (isTestOfBranch ? [{ text: textIn(piece), origin: originOf(piece) }] : undefined);
  if (passages) imported.addPassages(path, passages);
  else imported.add(path, piece.content, originOf(piece));
}

function noteOn(part: (typeof PARTS)[number], roles: Roles, placed: Placed, layout: Layout): string {
  const pieces = roles[part];
  if (pieces.length === 0 && part === 'statement' && !layout.statement && !layout.isCandidate)
    return 'statement: none but the comments of the starter (guessed)';
  if (pieces.length === 0) return `${part}: ${layout[part] === 'none' ? 'none' : `none found; name it with --${part}`}`;
  const runs = part === 'starter' || part === 'solution' ? placed[part] : [];
  const renamed = runs.find(({ real, path }) => basename(real) !== basename(path));
  const isCut = part === 'starter' && pieces.some(({ passages }) => passages);
  const how = `${isCut ? ', without what lies between its markers' : ''}${renamed ? `, run as ${renamed.path}` : ''}`;
  return `${part}: ${listSome(entriesOf(pieces))}${how}${layout[part] ? '' : ' (guessed)'}`;
}
