import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isFile } from '@exgen/files';
import { fileError, listSome } from '@exgen/protocol';

/** A download often has the same rows in several of these, so only the first that it has counts. */
const KINDS = [/\.parquet$/i, /\.(jsonl|ndjson)(\.gz)?$/i, /\.json(\.gz)?$/i];
const NO_DATA = /(^|\/)(\.|__MACOSX\/|(dataset_infos?|dataset_dict|state|exgen-seal)\.json$)/;
const SPLIT = /(?<![a-z])(train|test|valid|validation|val|dev|prompt)(?![a-z])/i;

/** The files of a folder that together are one dataset, in their order. `split` is part of each one's path. */
export function listShards(folder: string, split?: string): string[] {
  const wanted = new RegExp(`(?<![a-z])${RegExp.escape(split ?? '')}(?![a-z])`, 'i');
  const all = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => !NO_DATA.test(path) && (!split || wanted.test(path)) && isFile(join(folder, path)))
    .sort((a, b) => order(a).localeCompare(order(b), 'en', { numeric: true }));
  const shards = KINDS.map((kind) => all.filter((path) => kind.test(path))).find((paths) => paths.length > 0);
  if (!shards) {
    const message = `This is a folder without a .parquet, .jsonl or .json file${split ? ` of the split ${split}` : ''}.`;
    throw fileError(folder, message, 'Name a file, or the folder that has the shards.');
  }
  const splits = [...new Set(shards.flatMap((path) => SPLIT.exec(path)?.[1]?.toLowerCase() ?? []))];
  if (splits.length > 1)
    throw fileError(folder, `It has the splits ${listSome(splits)}.`, 'Choose one with dataset.split, or --split.');
  const folders = [...new Set(shards.map((path) => dirname(path)))];
  if (folders.length > 1) throw fileError(folder, `It has data in ${listSome(folders)}.`, 'Name one of these folders.');
  return shards.map((path) => join(folder, path));
}

/** So that `test.jsonl` comes before `test2.jsonl`. */
function order(path: string): string {
  return path.replace(/\.\w+(\.gz)?$/, '');
}
