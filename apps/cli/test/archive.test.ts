import { Database } from 'bun:sqlite';
import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
} from 'node:fs';
import { join } from 'node:path';
import { archiveRun, extractArchive, verifyArchive } from '@exgen/archive';
import { removeFolder, writeChunks, writeTar } from '@exgen/files';
import { Ledger } from '@exgen/ledger';
import { createRelease } from '@exgen/release';
import { runStatus } from '@exgen/results';
import { DELIVER, exgen, makeStudy, start } from '@exgen/testing/cli';
import { read, readAll, scratch, write } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, test, vi } from 'vitest';

const LITTER = `cd "$state"; mkdir empty; echo kept > private; chmod 600 private
ln -s "$state/private" inner; ln -s /nowhere/outside outer; ln -s empty/../private winding; mkfifo pipe
echo odd > "$(printf 'a\\nb 100%%\\377 $HOME ')"; cd "$OLDPWD"`;

const tool = (cwd, ...words) => spawnSync(words[0], words.slice(1), { cwd, encoding: 'utf8' });
const ignore = () => {};

async function finishedRun(script = DELIVER) {
  const study = makeStudy({ s: script });
  await study.exgen('run benchmark.yaml');
  return { ...study, at: (name) => join(study.folder, name) };
}

/** Gives a bag the sums and the size of its files as they are now, as someone who edits it on purpose would. */
function rebag(bag) {
  const files = (wanted) => Object.entries(readAll(bag)).filter(([path]) => wanted(path));
  const sums = (list) =>
    list.map(([path, bytes]) => `${Bun.SHA256.hash(Buffer.from(bytes, 'latin1'), 'hex')}  ${path}\n`).join('');
  const payload = files((path) => path.startsWith('data/'));
  const oxum = `${payload.reduce((sum, [, bytes]) => sum + bytes.length, 0)}.${payload.length}`;
  const info = read(bag, 'bag-info.txt').replace(/(?<=Oxum: ).*/, oxum);
  write(bag, { 'manifest-sha256.txt': sums(payload), 'bag-info.txt': info });
  write(bag, { 'tagmanifest-sha256.txt': sums(files((path) => !/^(data\/|tagmanifest)/.test(path))) });
}

test('a killed run is archived with its study, and goes on in another place', async (context) => {
  await needs(context, 'bagit.py', 'linux');
  const script = `if [ $(wc -l < calls.log) = 2 ]; then ${LITTER}; echo > waiting; await go; fi; ${DELIVER}`;
  const judge = { id: 'judge', command: ['sh', 'judge.sh'] };
  const study = makeStudy(
    { s: { script, files: ['exercise'], env: ['HOME'] } },
    { cases: ['a', { id: 'b', brief: './briefs/b.md' }], concurrency: 1, evaluators: [judge] },
  );
  write(study.folder, { 'briefs/b.md': 'From a file', 'judge.sh': `echo '{"verdict":"accepted"}'`, '.env': 'K=1' });
  write(study.folder, { 'notes/why.md': 'Named by nothing' });
  const running = study.start('run benchmark.yaml');
  await expect.poll(() => existsSync(join(study.folder, 'waiting'))).toBe(true);
  expect(await study.exgen('archive create s --out bag')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('Another exgen is working on the run'),
  });
  running.child.kill('SIGKILL');
  await running.ended;
  expect(statSync(join(study.run, 'ledger.sqlite-wal')).size).toBeGreaterThan(0);

  const created = await study.json('archive create s --out bag --retain-until 2999-12-31 --include notes');
  expect(created).toMatchObject({
    retain_until: '2999-12-31',
    retention_passed: false,
    needs: { programs: ['sh'], variables: ['HOME'], files: [], unnamed: ['waiting'] },
    left_out: [expect.stringMatching(/state\/pipe$/)],
  });
  expect(tool(study.folder, 'bagit.py', '--validate', 'bag').status).toBe(0);
  const elsewhere = scratch();
  cpSync(join(study.folder, 'bag'), join(elsewhere, 'bag'), { recursive: true });
  const status = runStatus(study.run);
  {
    using ledger = new Ledger(study.run);
    await createRelease(ledger, join(elsewhere, 'before'), {});
  }
  removeFolder(study.folder);

  const extracted = JSON.parse((await exgen(elsewhere, 'archive extract bag --out back --json')).stdout);
  const [back, run] = [join(elsewhere, 'back'), join(elsewhere, 'back/.exgen/runs/s')];
  expect(extracted).toMatchObject({ run_path: 'back/.exgen/runs/s', finds_config: true });
  expect(readdirSync(back).sort().join(' ')).toBe(
    '.exgen benchmark.yaml briefs cases.json exercise judge.sh notes s.sh',
  );
  const state = join(run, created.left_out[0].replace(/^data\/run\/|pipe$/g, ''));
  expect(readdirSync(state, 'latin1').sort()).toEqual(['a\nb 100%\xff $HOME ', 'empty', 'inner', 'private']);
  expect([readlinkSync(join(state, 'inner')), lstatSync(join(state, 'private')).mode & 0o777]).toEqual([
    'private',
    0o600,
  ]);
  expect(extracted.skipped_links.map(({ target }) => target)).toEqual(['/nowhere/outside', 'empty/../private']);
  expect({ ...runStatus(run), folder: '' }).toEqual({ ...status, folder: '' });
  await exgen(back, 'release create s --out ../after');
  expect(readAll(join(elsewhere, 'after'))).toEqual(readAll(join(elsewhere, 'before')));

  for (const command of ['resume s', 'evaluate s', 'verify s']) expect((await exgen(back, command)).code).toBe(0);
  expect(read(back, 'calls.log').trim().split('\n')).toHaveLength(1);
  expect(JSON.parse((await exgen(back, 'report s --json')).stdout).systems).toMatchObject([{ successes: 2 }]);
});

test('verify names each bad file, and nothing of a bad archive is extracted', async () => {
  const { run, at, exgen: cli } = await finishedRun();
  await archiveRun(run, at('bag'), { retainUntil: '2001-02-03' }, ignore);
  expect(await cli('archive verify bag')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Its retention date, 2001-02-03, has passed.'),
  });
  const statement = 'data/run/attempts/a.s.1/try-1/candidate/statement.md';
  const problemsAfter = async (damage, { fresh = true } = {}) => {
    removeFolder(at('copy'));
    cpSync(at('bag'), at('copy'), { recursive: true });
    damage((path) => join(at('copy'), path));
    if (fresh) rebag(at('copy'));
    await expect(extractArchive(at('copy'), at('out'))).rejects.toThrow('nothing was extracted');
    return (await verifyArchive(at('copy'))).problems.map(({ file, message }) => `${file}: ${message}`).sort();
  };
  const editIndex = (edit) => (inBag) => {
    const index = JSON.parse(read(inBag('exgen-archive.json')));
    edit(index);
    write(inBag(''), { 'exgen-archive.json': JSON.stringify(index) });
  };
  const editLedger = (sql) => (inBag) => {
    using db = new Database(inBag('data/run/ledger.sqlite'));
    db.run(sql);
  };

  const accident = (inBag) => {
    appendFileSync(inBag(statement), '!');
    appendFileSync(inBag('bag-info.txt'), 'Contact-Name: x\n');
    rmSync(inBag('data/study/s.sh'));
    write(inBag('data'), { extra: '' });
    symlinkSync(at('cases.json'), inBag('data/link'));
  };
  expect(await problemsAfter(accident, { fresh: false })).toEqual([
    'bag-info.txt: It does not match its checksum.',
    'data/extra: It is not listed in manifest-sha256.txt.',
    'data/link: It is a link, or not a regular file.',
    `${statement}: It does not match its checksum.`,
    'data/study/s.sh: It is missing.',
  ]);
  expect((await cli('archive verify copy')).code).toBe(1);
  expect(await problemsAfter((inBag) => appendFileSync(inBag(statement), '!'))).toEqual([
    'data/run/attempts/a.s.1/try-1/candidate/: It has changed since it was recorded.',
  ]);
  expect(await problemsAfter(editIndex((index) => (index.run_path = '../out')))).toEqual([
    expect.stringMatching(/^exgen-archive.json: run_path.*It leads outside/),
  ]);
  expect(await problemsAfter(editIndex((index) => (index.entries.at(-1).name = '..%2fescaped')))).toEqual([
    'data/study/s.sh: It leads outside its folder.',
  ]);
  const throughLink = editIndex(({ entries }) =>
    entries.push(
      { type: 'link', path: 'data/study/up', target: '.' },
      { type: 'link', path: 'data/study/up/again', target: '..' },
    ),
  );
  expect(await problemsAfter(throughLink)).toEqual(['data/study/up/again: It leads outside its folder.']);
  expect(await problemsAfter(editLedger("INSERT INTO evidence VALUES ('../../../s.sh', '')"))).toEqual([
    expect.stringMatching(/^data\/run\/ledger.sqlite: .*names a file outside the run/),
  ]);
  expect(
    await problemsAfter(editLedger('DROP TABLE restored_retries; CREATE VIEW restored_retries AS SELECT 1')),
  ).toEqual([expect.stringContaining('more than plain tables')]);
  expect(readdirSync(at('')).filter((name) => /^out|draft|escaped/.test(name))).toEqual([]);

  write(at('copy'), { 'bag-info.txt': 'Exgen-Archive-Format: 2\n' });
  await expect(verifyArchive(at('copy'))).rejects.toThrow('has format 2, and this exgen reads up to 1. Upgrade exgen.');
  const entry = (path) => ({ path, size: 1, content: [Buffer.from('x')] });
  await writeChunks(at('odd.tar'), writeTar(['s/bagit.txt', 's/../escaped', 's/bagit.txt'].map(entry)));
  expect((await verifyArchive(at('odd.tar'))).problems.slice(0, 2)).toEqual([
    { file: '../escaped', message: 'It leads outside the archive.' },
    { file: 'bagit.txt', message: 'It is in the archive twice.' },
  ]);
  await expect(verifyArchive(at('s.sh'))).rejects.toThrow('is not an archive');
  await expect(verifyArchive(run)).rejects.toThrow('is not an archive');
});

test('age reads what exgen encrypts, exgen what age does, and no plain text stays behind', async (context) => {
  await needs(context, 'age', 'bagit.py');
  const study = await finishedRun(`head -c 700000 /dev/urandom > "$state/noise"; ${DELIVER}`);
  const { folder, run, at } = study;
  const temporary = scratch();
  vi.stubEnv('TMPDIR', temporary);
  context.onTestFinished(() => void vi.unstubAllEnvs());
  const [mine] = ['mine', 'other'].map((name) =>
    tool(folder, 'age-keygen', '-o', name).stderr.split(' ').at(-1).trim(),
  );
  write(folder, { keepers: `# the keepers\r\n\r\n${mine}\r\n` });
  const identity = [at('mine')];

  expect((await study.exgen('archive create s --out s.tar.age --recipients-file keepers')).code).toBe(0);
  expect(read(at('s.tar.age'))).not.toMatch(/Doubling|ledger/);
  expect(tool(folder, 'sh', '-ec', 'age -d -i mine s.tar.age | tar x; bagit.py --validate s').status).toBe(0);
  tool(folder, 'sh', '-ec', `tar c ./s | age -r ${mine} > theirs.age; tar c s | age -a -r ${mine} > text.age`);
  expect((await study.exgen('archive extract theirs.age --identity mine --out back')).code).toBe(0);
  expect(readAll(at('back/.exgen/runs/s/attempts'))).toEqual(readAll(join(run, 'attempts')));
  expect(await verifyArchive(at('text.age'), { identity })).toMatchObject({ ok: true, encrypted: true });

  await expect(verifyArchive(at('s.tar.age'))).rejects.toThrow('is encrypted. Give --identity');
  await expect(verifyArchive(at('s.tar.age'), { identity: [at('other')] })).rejects.toThrow('not encrypted for this');
  const bytes = readFileSync(at('s.tar.age'));
  write(folder, { 'cut.age': bytes.subarray(0, -1), 'flipped.age': bytes.with(400_000, bytes[400_000] ^ 1) });
  for (const name of ['cut.age', 'flipped.age']) {
    expect((await verifyArchive(at(name), { identity })).problems).toEqual([
      { file: at(name), message: expect.stringContaining('changed or cut short') },
    ]);
    await expect(extractArchive(at(name), at('out'), { identity })).rejects.toThrow('nothing was extracted');
  }
  const secret = read(at('mine')).trim().split('\n').at(-1);
  await expect(archiveRun(run, at('x'), { recipient: [secret] }, ignore)).rejects.toThrow(
    /^--recipient: This is not an age recipient. It is a secret key; [^1]*$/,
  );

  vi.stubEnv('WORDS', 'correct horse');
  await archiveRun(run, at('words.age'), { passphraseEnv: 'WORDS' }, ignore);
  expect((await verifyArchive(at('words.age'), { passphraseEnv: 'WORDS' })).ok).toBe(true);
  expect([readdirSync(temporary), readdirSync(folder).filter((name) => /^out|draft/.test(name))]).toEqual([[], []]);
});

test.for(['SIGTERM', 'SIGKILL'])('what verify has unpacked goes after %s', async (signal) => {
  const [folder, TMPDIR] = [scratch({ 'bag/bagit.txt': '', 'bag/data/large': '' }), scratch()];
  truncateSync(join(folder, 'bag/data/large'), 2 ** 30);
  const { child, ended } = start(folder, ['archive', 'verify', 'bag'], { TMPDIR });
  await expect.poll(() => readdirSync(TMPDIR, { recursive: true }).length, { interval: 5 }).toBeGreaterThan(2);
  child.kill(signal);
  expect((await ended).code).toBe(signal === 'SIGTERM' ? 130 : 137);
  await expect.poll(() => readdirSync(TMPDIR)).toEqual([]);
});

test('nothing is overwritten, and what an archive lacks is said', async () => {
  const { folder, run, at, configure } = await finishedRun();
  const warnings = [];
  const create = (out, options = {}) => archiveRun(run, at(out), options, (text) => warnings.push(text));
  await expect(create('exercise')).rejects.toThrow('exists already');
  await expect(create('.exgen/runs/s/bag')).rejects.toThrow('inside its run');
  await expect(create('bag', { retainUntil: '2030-02-30' })).rejects.toThrow('is not a date');
  await expect(create('bag.age')).rejects.toThrow('To encrypt');
  expect(await create('bare.tar', { runOnly: true })).toMatchObject({
    has_config: false,
    needs: { files: [{ path: 's.sh', digest: `sha256:${Bun.SHA256.hash(read(folder, 's.sh'), 'hex')}` }] },
  });
  await expect(create('bare.tar')).rejects.toThrow('exists already');
  await expect(extractArchive(at('bare.tar'), at('exercise'))).rejects.toThrow('exists already');
  expect(warnings).toEqual([]);

  mkdirSync(at('moved'));
  configure({ seed: 2, dataset: '../cases.json' });
  for (const name of ['benchmark.yaml', 's.sh']) renameSync(at(name), at(`moved/${name}`));
  await create('lost.tar');
  await create('moved.tar', { config: at('moved/benchmark.yaml') });
  expect(warnings).toEqual([
    expect.stringContaining('is not archived'),
    expect.stringContaining('seed was 1, and is 2'),
  ]);
  expect(await extractArchive(at('moved.tar'), at('back'))).toMatchObject({
    config_path: at('back/moved/benchmark.yaml'),
    finds_config: false,
  });
  expect(read(at('back/cases.json'))).toBe(read(at('cases.json')));

  rmSync(join(run, 'attempts/a.s.1/try-1/candidate/statement.md'));
  await expect(create('damaged')).rejects.toThrow(/does not verify.*\nattempts\/a.s.1\/try-1\/candidate/);
});
