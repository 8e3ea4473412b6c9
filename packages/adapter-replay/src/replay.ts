import { readdirSync, statSync } from 'node:fs';
import { cp, realpath } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { fileNameOf, isIgnored, isInside } from '@exgen/files';
import type { Adapter } from '@exgen/protocol';
import { z } from 'zod';

const Parameters = z.strictObject({
  from: z.string().min(1).describe('Holds `<case>/` or `<case>/<repetition>/`.'),
});

/** Delivers candidates that were made elsewhere: by people, or by a system that exgen cannot call. */
export const replayAdapter: Adapter = {
  name: 'replay',
  version: '1',
  tasks: ['exercise', 'solution'],
  parameters: Parameters,
  pathParameters: ['from'],
  async generate({ parameters, case: { id }, repetition, output_dir }, { folder }) {
    const { from } = Parameters.parse(parameters);
    const root = resolve(folder, from);
    if (!isFolder(root)) return { status: 'infrastructure_error', halt: true, message: `There is no folder ${from}.` };
    const saved = findSaved(root, id, repetition);
    if (!saved)
      return { status: 'failed', message: `${from} holds no candidate for the case ${id}, repetition ${repetition}.` };
    // Links stay links, so that they are refused as they would be from any system.
    await cp(await realpath(saved), output_dir, {
      recursive: true,
      verbatimSymlinks: true,
      filter: (path) => !isIgnored(basename(path)),
    });
    return { status: 'completed' };
  },
};

function findSaved(root: string, caseId: string, repetition: number): string | undefined {
  const folder = [fileNameOf(caseId), caseId]
    .map((name) => join(root, name))
    .find((path) => isInside(root, path) && isFolder(path));
  if (!folder) return undefined;
  const names = readdirSync(folder);
  const numbered = names.filter((name) => /^\d+$/.test(name) && isFolder(join(folder, name)));
  const isCandidate = numbered.length === 0 || names.includes('statement.md') || names.includes('solution');
  const own = numbered.find((name) => Number(name) === repetition);
  if (own) return join(folder, own);
  return isCandidate ? folder : undefined;
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
