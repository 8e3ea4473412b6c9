import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { removeFolder } from '@exgen/files';
import { onTestFinished } from 'vitest';

export const ROOT = resolve(import.meta.dirname, '../../..');
/** A release of examples/smoke, in today's format. CONTRIBUTING.md says how to renew it. */
export const SMOKE_RELEASE = join(ROOT, 'apps/cli/test/fixtures/smoke-release');

type Files = Record<string, string | Uint8Array>;

/** A folder with these files, which goes when the test ends. Its name has a space and an accent, as users' do. */
export function scratch(files: Files = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'exgen tést-')));
  onTestFinished(() => removeFolder(folder));
  write(folder, files);
  return folder;
}

export function write(folder: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { mode: String(content).startsWith('#!') ? 0o755 : 0o644 });
  }
}

export function read(...path: string[]): string {
  return readFileSync(join(...path), 'utf8');
}

/** Every file under a folder, by its relative path, as Latin-1 so that no byte is lost. */
export function readAll(folder: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name)).sort();
  return Object.fromEntries(paths.map((path) => [path.slice(folder.length + 1), readFileSync(path, 'latin1')]));
}

/** Gives an edited release fresh checksums, as a forger would: in SHA256SUMS and, unless told not to, in its metadata. */
export function renewSums(release: string, { inMetadata = true } = {}): void {
  const sumOf = (path: string): string => Bun.SHA256.hash(readFileSync(join(release, path)), 'hex');
  const paths = Object.keys(readAll(release)).filter((path) => !path.startsWith('SHA256SUMS'));
  const listed = [...read(release, 'SHA256SUMS').matchAll(/^(\w+) {2}([^/\n]+)$/gm)];
  // The manifest comes last, since it has the checksums of the other two.
  for (const file of inMetadata ? ['croissant.json', 'ro-crate-metadata.json', 'release.json'] : []) {
    if (!paths.includes(file)) continue;
    let text = read(release, file);
    for (const [, sum, path] of listed) if (paths.includes(path)) text = text.replaceAll(sum, sumOf(path));
    write(release, { [file]: text });
  }
  write(release, { SHA256SUMS: paths.map((path) => `${sumOf(path)}  ${path}\n`).join('') });
}

export function tree(files: Files): Map<string, Uint8Array> {
  return new Map(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]));
}

export function within(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
}

/** A sound JavaScript exercise. */
export const EXERCISE = {
  'statement.md': '# Doubling\n\nWrite `double(n)` in `double.js`. It returns twice its argument.\n',
  'exercise.json': '{ "title": "Doubling", "language": "javascript" }',
  'starter/double.js': 'export function double(n) {\n  return 0;\n}\n',
  'solution/double.js': 'export function double(n) {\n  return 2 * n;\n}\n',
  'tests/double.test.js':
    "import { double } from './double.js';\ntest('two', () => expect(double(2)).toBe(4));\ntest('negative', () => expect(double(-3)).toBe(-6));\n",
};
