import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { archiveRun, extractArchive } from '@exgen/archive';
import { loadDataset, openDataset, sealDataset } from '@exgen/datasets';
import { planStudy } from '@exgen/study';
import { DELIVER, makeStudy } from '@exgen/testing/cli';
import { read, readAll, scratch, within, write } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { generateIdentity, identityToRecipient } from 'age-encryption';
import { expect, test } from 'vitest';

const PACK = {
  'pack.yaml':
    'visibility: public\ncases:\n  - { id: a, brief: ./briefs/a.md, rubric: { in: ./rubrics }, input: ./ }\n',
  'briefs/a.md': 'The unseen brief',
  'rubrics/deep/a.txt': 'The unseen rubric',
};

async function keysIn(folder) {
  const key = await generateIdentity();
  write(folder, { key });
  return { recipient: [await identityToRecipient(key)], identity: [join(folder, 'key')] };
}

test('a dataset in a code page is refused with the cure that each command has, and then gives the same plan', async () => {
  const study = makeStudy({ s: DELIVER }, { dataset: 'd.csv' });
  write(study.folder, { 'd.csv': 'id;brief\na;цикл' });
  const { digest } = await study.json('plan benchmark.yaml');
  write(study.folder, { 'd.csv': Buffer.from('id;brief\na;\xf6\xe8\xea\xeb', 'latin1') });
  const refusal = (text) => ({ code: 2, stderr: expect.stringContaining(text) });
  const seal = `dataset seal d.csv --recipient ${(await keysIn(study.folder)).recipient}`;
  expect(await study.exgen('validate benchmark.yaml')).toMatchObject(refusal('path: d.csv, encoding: windows-1252'));
  expect(await study.exgen(seal)).toMatchObject(refusal('"--encoding windows-1252"'));
  expect(await study.exgen(`${seal} --encoding cyr`)).toMatchObject(refusal('Give a known encoding'));
  expect((await study.exgen(`${seal} --encoding windows-1251`)).code).toBe(0);
  study.configure({ dataset: { path: 'd.csv', encoding: 'cyr' } });
  expect(await study.exgen('validate benchmark.yaml')).toMatchObject(refusal('not a known encoding'));
  study.configure({ dataset: { path: 'd.csv', encoding: 'windows-1251', format: 'exgen' } });
  expect((await study.json('plan benchmark.yaml')).digest).toBe(digest);
});

test('a study of an opened dataset withholds it, and shows the digest that was published', async () => {
  const study = makeStudy({ s: DELIVER }, { dataset: 'plain/pack.sealed.age' });
  const at = (name) => join(study.folder, name);
  write(study.folder, within('plain', { ...PACK, 'briefs/unused.md': 'Not named' }));
  const { recipient } = await keysIn(study.folder);
  const { digest, files } = await study.json(`dataset seal plain/pack.yaml --recipient ${recipient}`);
  expect(files).toEqual(Object.keys(PACK));
  expect(JSON.parse(read(at('plain/pack.seal.json')))).toEqual({ format: 1, digest });
  expect(readAll(at('plain'))).toMatchObject(PACK);
  expect(read(at('plain/pack.sealed.age'))).not.toMatch(/unseen|briefs/);
  expect(() => planStudy(at('benchmark.yaml'))).toThrow(/still sealed. Open it with "exgen dataset open /);
  study.configure({ dataset: 'plain/pack.seal.json' });
  expect(() => planStudy(at('benchmark.yaml'))).toThrow('only the digest of a sealed dataset');

  expect((await study.exgen('dataset open plain/pack.sealed.age --identity key --out opened')).code).toBe(0);
  expect(readAll(at('opened'))).toEqual({ ...PACK, 'exgen-seal.json': expect.stringContaining('"salt"') });
  study.configure({ dataset: { path: 'opened/pack.yaml', visibility: 'public' } });
  await study.exgen('run benchmark.yaml');
  await study.exgen('release create s --out release');
  expect(JSON.parse(read(at('release/plan.json'))).dataset).toEqual({ id: 'pack', visibility: 'sealed', seal: digest });
  const { salt } = JSON.parse(read(at('opened/exgen-seal.json')));
  expect(Object.values(readAll(at('release'))).join()).not.toMatch(new RegExp(`unseen|${salt}`));

  await archiveRun(study.run, at('bag'), {}, () => {});
  await extractArchive(at('bag'), at('back'));
  expect(planStudy(at('back/benchmark.yaml')).plan.dataset).toMatchObject({ visibility: 'sealed', seal: digest });
});

test('an edited dataset stays sealed, and neither it nor any other can claim the digest', async () => {
  const folder = scratch(PACK);
  const at = (name) => join(folder, name);
  const keys = await keysIn(folder);
  const { sealed, digest } = await sealDataset(at('pack.yaml'), keys);
  await openDataset(sealed, at('opened'), { ...keys, digest: digest.slice('sha256:'.length).toUpperCase() });
  const warnings = [];
  const load = (path) => loadDataset({ path: at(path) }, [], { warnings });
  cpSync(at('opened/pack.yaml'), at('opened/copy.yaml'));
  expect(load('opened/pack.yaml').info.seal).toBe(digest);
  expect(load('opened/copy.yaml').info).toEqual({ id: 'copy', visibility: 'sealed' });
  appendFileSync(at('opened/briefs/a.md'), ', made easier');
  expect(load('opened/pack.yaml').info).toEqual({ id: 'pack', visibility: 'sealed' });
  expect(warnings.at(-1).message).toContain('(briefs/a.md)');
  appendFileSync(at('pack.yaml'), `seal: ${digest}\n`);
  expect(load('pack.yaml').info).toEqual({ id: 'pack', visibility: 'public' });
});

test('open refuses whatever is not what the digest stands for', async (context) => {
  await needs(context, 'age');
  const folder = scratch(PACK);
  const at = (name) => join(folder, name);
  const keys = await keysIn(folder);
  const first = await sealDataset(at('pack.yaml'), keys);
  const second = await sealDataset(at('pack.yaml'), { ...keys, out: at('again.age') });
  const open = (file) => openDataset(at(file), at('out'), { ...keys, digest: first.digest_file });
  // The same files have another digest, so a guess at them cannot be confirmed.
  await expect(open('again.age')).rejects.toThrow(`its digest is ${second.digest}, not ${first.digest}`);

  const shell = (script) => spawnSync('sh', ['-ec', script], { cwd: folder }).status;
  const repack = (files) => shell(`tar c -C hand exgen-seal.json ${files} | age -r ${keys.recipient} > hand.age`);
  expect(shell('mkdir hand; age -d -i key pack.sealed.age | tar x -C hand')).toBe(0);
  expect(readAll(at('hand'))).toMatchObject(PACK);
  repack('pack.yaml briefs/a.md');
  await expect(open('hand.age')).rejects.toThrow('It lacks rubrics/deep/a.txt.');
  write(at('hand'), { 'briefs/a.md': 'Another brief', extra: '' });
  repack(Object.keys(PACK).join(' '));
  await expect(open('hand.age')).rejects.toThrow('Its file briefs/a.md is not what was sealed.');
  repack('extra');
  await expect(open('hand.age')).rejects.toThrow('Its file extra is not what was sealed.');
  await expect(open('pack.yaml')).rejects.toThrow('It is not a sealed dataset.');
  await expect(openDataset(first.sealed, at('briefs'), keys)).rejects.toThrow('exists already');
  expect(readdirSync(folder).filter((name) => /^out|draft/.test(name))).toEqual([]);
});

test('seal takes checkers and mapped columns, and refuses a dataset with mistakes', async () => {
  const row = { task_id: 't', question: 'Add', tests: { inputs: ['1'], outputs: ['1'] }, checker: './check.py' };
  const folder = scratch({
    'tasks.jsonl': JSON.stringify(row),
    'check.py': 'exit(42)',
    'own.csv': 'nr;ask\n1;./a.md\n',
    'a.md': 'A',
  });
  const at = (name) => join(folder, name);
  const keys = await keysIn(folder);
  expect((await sealDataset(at('tasks.jsonl'), keys)).files).toEqual(['tasks.jsonl', 'check.py']);
  await expect(sealDataset(at('tasks.jsonl'), keys)).rejects.toThrow('exists already');
  await expect(sealDataset(at('own.csv'), {})).rejects.toThrow('Say who may open it');
  const columns = { id: 'nr', brief: 'ask' };
  expect((await sealDataset(at('own.csv'), { ...keys, columns })).files).toEqual(['own.csv', 'a.md']);

  for (const name of ['check.py', 'a.md']) rmSync(at(name));
  const out = at('new.age');
  await expect(sealDataset(at('tasks.jsonl'), { ...keys, out })).rejects.toThrow('The checker ./check.py');
  await expect(sealDataset(at('own.csv'), { ...keys, columns, out })).rejects.toThrow('The brief ./a.md');
  expect([existsSync(out), existsSync(at('new.seal.json'))]).toEqual([false, false]);
});
