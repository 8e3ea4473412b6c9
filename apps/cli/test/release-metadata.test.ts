import { cpSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { Ledger } from '@exgen/ledger';
import { createRelease, verifyRelease } from '@exgen/release';
import { BUILT_INS } from '@exgen/study';
import { DELIVER, exgen, makeStudy } from '@exgen/testing/cli';
import { read, readAll, renewSums, scratch, write } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { parse as parseCsv } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';

const CITATION = {
  authors: [{ given_names: 'Zoë', family_names: 'No', orcid: '0000-0002-1825-0097' }, { name: 'Loop Group' }],
  license: 'CC-BY-4.0',
  doi: '10.5281/zenodo.1234',
};

const READ_WITH_OUTSIDE_TOOLS = `
import json, socket, sys
def refuse(*_): raise OSError("no network")
socket.getaddrinfo = socket.socket.connect = refuse
import mlcroissant
from rocrate.rocrate import ROCrate
def read(folder):
    dataset, crate = mlcroissant.Dataset(folder + "/croissant.json"), ROCrate(folder)
    return {
        "records": {each.id: list(dataset.records(each.id)) for each in dataset.metadata.record_sets},
        "authors": [each["name"] for each in crate.root_dataset.get("author", [])],
        "licence": crate.root_dataset["license"]["name"],
        "parts": [each.id.rstrip("/") for each in crate.data_entities],
    }
print(json.dumps([read(folder) for folder in sys.argv[1:]], default=lambda v: v.decode() if isinstance(v, bytes) else str(v)))`;

async function create(run, out, options) {
  using ledger = new Ledger(run);
  return await createRelease(ledger, out, { ...options, builtIns: BUILT_INS.evaluators });
}

test('mlcroissant loads the records and rocrate opens the crate, with a citation that was added later or without', async (context) => {
  await needs(context, 'mlcroissant', 'rocrate');
  const study = makeStudy({ s: DELIVER, t: 'say abstained' }, { cases: ['a', { id: 'b', brief: 'Zwölf, "x"\ny' }] });
  const [plain, cited] = ['plain', 'cited'].map((name) => join(study.folder, name));
  await study.exgen('run benchmark.yaml');
  await create(study.run, plain, { withholdCandidates: true });
  study.configure({ citation: CITATION });
  await study.exgen('evaluate s');
  const { manifest } = await create(study.run, cited);
  expect(manifest.amendments).toEqual([]);

  const python = join(dirname(realpathSync(Bun.which('mlcroissant'))), 'python');
  const ended = Bun.spawnSync([python, '-c', READ_WITH_OUTSIDE_TOOLS, plain, cited]);
  expect(ended.exitCode, ended.stderr.toString()).toBe(0);
  const [without, loaded] = JSON.parse(ended.stdout.toString());
  expect(loaded.records.attempts.map((row) => [row['attempts/attempt_id'], row['attempts/outcome']])).toEqual([
    ['a.s.1', 'success'],
    ['a.t.1', 'abstained'],
    ['b.s.1', 'success'],
    ['b.t.1', 'abstained'],
  ]);
  expect(loaded.records.cases[1]).toEqual({ 'cases/id': 'b', 'cases/brief': 'Zwölf, "x"\ny' });
  expect([loaded.records.tries.length, loaded.records.evaluations.length]).toEqual([4, 2]);
  expect(loaded).toMatchObject({ authors: ['Zoë No', 'Loop Group'], licence: 'CC-BY-4.0' });
  expect(without).toMatchObject({ authors: [], licence: 'No licence is stated.' });
  for (const [{ parts }, folder] of [
    [loaded, cited],
    [without, plain],
  ])
    expect([...parts, 'ro-crate-metadata.json'].sort()).toEqual(readdirSync(folder).sort());

  expect(parseYaml(read(cited, 'CITATION.cff'), { version: '1.1' })).toMatchObject({
    authors: [{ 'family-names': 'No', orcid: 'https://orcid.org/0000-0002-1825-0097' }, { name: 'Loop Group' }],
    doi: '10.5281/zenodo.1234',
    'date-released': manifest.last_record_at.slice(0, 10),
  });
});

test('the same run gives the same bytes anywhere, verify notices edited metadata, and a failure leaves nothing', async () => {
  const study = makeStudy({ s: DELIVER }, { citation: CITATION });
  for (const command of ['run benchmark.yaml', 'evaluate s']) await study.exgen(command);
  const folder = join(study.folder, 'r');
  const { manifest } = await create(study.run, folder);
  const files = readAll(folder);
  const machine = { os: process.platform, architecture: process.arch, bun: Bun.version };
  expect(manifest.environments).toMatchObject(['generate', 'evaluate'].map((stage) => ({ stage, ...machine })));
  expect(JSON.stringify(manifest.environments)).not.toContain(`"${hostname()}"`);

  const elsewhere = scratch();
  cpSync(study.run, join(elsewhere, 'moved'), { recursive: true });
  const abroad = { TZ: 'Pacific/Kiritimati', LC_ALL: 'tr_TR.UTF-8', LANG: 'tr_TR.UTF-8' };
  await exgen(elsewhere, 'release create moved --out r', abroad);
  expect(readAll(join(elsewhere, 'r'))).toEqual(files);

  const columns = parseCsv(read(folder, 'dictionary.csv'), { columns: true }).filter(
    (row) => row.file === 'attempts.csv',
  );
  expect(columns.map(({ field }) => field)).toEqual(
    expect.arrayContaining(files['attempts.csv'].split('\n')[0].split(',')),
  );

  const sum = (text) => Bun.SHA256.hash(text, 'hex');
  const blamed = (file, from, to, { alsoManifest = false } = {}) => {
    const copy = join(scratch(), 'r');
    cpSync(folder, copy, { recursive: true });
    const [before, after] = [read(folder, file), read(folder, file).replace(from, to)];
    expect(after).not.toBe(before);
    write(copy, { [file]: after });
    if (alsoManifest) write(copy, { 'release.json': read(copy, 'release.json').replace(sum(before), sum(after)) });
    renewSums(copy, { inMetadata: false });
    return verifyRelease(copy).problems.map((problem) => problem.file);
  };
  for (const file of ['README.md', 'dictionary.csv', 'CITATION.cff', 'croissant.json', 'ro-crate-metadata.json']) {
    const wording = /[Tt]he (?=exploratory|id)/;
    expect(blamed(file, wording, 'An ')).toEqual([file]);
    // As another version of exgen would write it.
    expect(blamed(file, wording, 'An ', { alsoManifest: true })).toEqual([]);
  }
  for (const [file, from, to] of [
    ['README.md', '`exploratory`', '`confirmatory`'],
    ['CITATION.cff', 'Loop Group', 'Others'],
    ['CITATION.cff', /.*/s, '[: {'],
    ['croissant.json', 'CC-BY-4.0', 'CC0-1.0'],
    ['croissant.json', /(?<="sha256": ")\w+/, '0'],
    ['ro-crate-metadata.json', 'Zoë No', 'Other'],
    ['ro-crate-metadata.json', /.*/s, 'null'],
  ])
    expect(blamed(file, from, to, { alsoManifest: true })).toEqual([file]);
  // All of this case is published, so it must match its digest.
  expect(blamed('cases.jsonl', 'Brief a', 'Brief b')).toEqual(['cases.jsonl']);

  const before = readdirSync(study.folder);
  await expect(create(study.run, folder, { replace: true, sign: join(elsewhere, 'no-key') })).rejects.toThrow('no key');
  const statement = join(study.run, 'attempts/a.s.1/try-1/candidate/statement.md');
  rmSync(statement);
  await expect(create(study.run, join(study.folder, 'new'), { allowPaths: true })).rejects.toThrow('damaged');
  expect([readdirSync(study.folder), readAll(folder)]).toEqual([before, files]);
});
