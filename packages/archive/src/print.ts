import { count, listSome } from '@exgen/protocol';
import { print, warn } from '@exgen/terminal';
import type { CreatedArchive } from './create.ts';
import type { ArchiveInfo } from './format.ts';
import type { ArchiveCheck, Extracted } from './open.ts';

export function printCreated(created: CreatedArchive & { path: string }): void {
  const { run, path, encrypted, has_config, left_out } = created;
  print(`Archived the run ${run}${has_config ? ' and its study' : ''} to ${path}: ${formatSize(created)}.`);
  print(encrypted ? 'It is encrypted.' : 'It is not encrypted, and contains logs, private fields and local paths.');
  printRetention(created);
  printNeeds(created);
  if (created.needs.unnamed.length > 0) print('--include PATH adds one.');
  if (left_out.length > 0) warn(`Pipes, sockets and devices are left out: ${listSome(left_out)}.`);
}

export function describeVerified({ files = 0, run }: ArchiveCheck): string {
  return `${count(files, 'file')} match their checksums, and the run ${run} is as its ledger recorded`;
}

export function printExtracted(extracted: Extracted & { path: string }): void {
  const { run, path, run_path, config_path, finds_config, skipped_links } = extracted;
  print(`Verified and extracted the run ${run} to ${path}: ${formatSize(extracted)}.`);
  print(`  run     ${run_path}`);
  if (config_path)
    print(`  config  ${config_path}${finds_config ? '' : ' (give it to resume and evaluate with --config)'}`);
  printRetention(extracted);
  printNeeds(extracted);
  if (skipped_links.length > 0) {
    const links = skipped_links.map((link) => `${link.path} -> ${link.target}`);
    warn(`Links that could lead outside were not made: ${listSome(links)}.`);
  }
}

export function printRetention({ retain_until, retention_passed }: Partial<ArchiveInfo>): void {
  if (!retain_until) print('It has no retention date.');
  else if (retention_passed) print(`Its retention date, ${retain_until}, has passed. exgen deletes nothing.`);
  else print(`It is to be kept until ${retain_until}.`);
}

function printNeeds({ has_config, needs }: ArchiveInfo): void {
  const { programs, variables, unnamed } = needs;
  const files = [...(has_config ? [] : ['the config', 'its dataset']), ...needs.files.map(({ path }) => path)];
  const lines = Object.entries({ programs, variables, files }).filter(([, names]) => names.length > 0);
  if (lines.length > 0) print('To resume it, or to run its process evaluators, a machine also needs:');
  for (const [kind, names] of lines) print(`  ${kind.padEnd(9)}  ${listSome(names, 20)}`);
  if (unnamed.length > 0)
    print(
      `Not archived, since the config does not name them; a program that reads one will fail: ${listSome(unnamed, 10)}`,
    );
}

function formatSize({ files, bytes }: ArchiveInfo): string {
  const size = bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} KiB` : `${(bytes / 2 ** 20).toFixed(1)} MiB`;
  return `${count(files, 'file')}, ${size}`;
}
