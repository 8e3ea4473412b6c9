import { scratch, tree, write } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { changedFiles, pathDigest, readSavedTree, readTree, readZip, treeDigest, writeZip } from './index.ts';

const OWN = { Icon: 'a', 'icons/Icon.java': 'b', 'tests/desktop.in': 'c' };
const DROPPED = Object.fromEntries(
  [
    ...['Icon\r', 'tests/Icon\r', 'Icon\uF00D', '.localized', '.fseventsd/uuid', 'tests/Desktop.ini', 'thumbs.db'],
    ...['tests/desktop.in:Zone.Identifier', '$RECYCLE.BIN/a', '.directory', '.nfs000000000a1b2c3d00000001'],
    ...['.dropbox', '.tmp.driveupload/1', '.stfolder/a', '@eaDir/a/b', '~$notes.docx', '.~lock.a.odt#'],
  ].map((path) => [path, '']),
);

test('what systems and sync tools drop is not part of a folder, a zip file or a digest', async () => {
  const folder = scratch({ ...OWN, ...DROPPED });
  expect([...readTree(folder).keys()]).toEqual(Object.keys(OWN));
  expect([...(await readZip(await writeZip(tree({ ...OWN, ...DROPPED })), 'a.zip')).keys()]).toEqual(Object.keys(OWN));
  expect(pathDigest(folder)).toBe(pathDigest(scratch(OWN)));
});

test('a folder that version 1 saved or planned with a system file still has its digest', () => {
  const files = { 'a.txt': 'a', 'desktop.ini': 'b' };
  const [folder, digest] = [scratch(files), treeDigest(tree(files))];
  expect([...readSavedTree(folder, digest).keys()]).toEqual(Object.keys(files));
  expect(changedFiles({ '.': digest }, folder)).toEqual([]);
  write(folder, { 'a.txt': 'edited' });
  expect([readSavedTree(folder, digest), changedFiles({ '.': digest }, folder)]).toEqual([undefined, ['.']]);
});
