import { EXERCISE, tree } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { ownFiles } from './index.ts';

const own = (files, task = 'exercise') => [...ownFiles(tree(files), task).keys()].sort();
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, '']));

test('an exercise is its parts, without what a system left beside or among them', () => {
  const kept = { ...EXERCISE, 'solution/a.js': 'console.log(process.env.A)', 'tests/.gitignore': '*.log\n.env\n' };
  const strays = empty(
    ...['.env', 'agent.log', 'notes.md', 'transcript/1.json', 'solution/.env', 'starter/.env.local', 'tests/prod.env'],
    ...['solution/console.log.1', 'solution/a.js~', 'solution/.a.js.swp', 'tests/run.log', 'solution/.claude/a.json'],
  );
  expect(own({ ...kept, ...strays })).toEqual(Object.keys(kept).sort());
});

test('what an exercise names is its own, unless it is a file of credentials', () => {
  const kept = {
    'statement.md': 'Count the errors in `server.log`. Settings are in `.env`. ![Flow](./img/flow.png)',
    'exercise.json': JSON.stringify({ programs: [{ path: 'wrong/slow/' }, { path: 'one.py' }] }),
    'tests/test.py': 'glob("data/*.bak")',
    ...empty(
      'tests/server.log',
      'tests/data/a.bak',
      'img/flow.png',
      'wrong/slow/a.py',
      'one.py',
      'starter/.env.example',
    ),
  };
  expect(own({ ...kept, ...empty('solution/.env', 'img/other.png') })).toEqual(Object.keys(kept).sort());
});

test('a solution is its reply or its program', () => {
  const kept = ['finish_reason', 'response.md', 'solution/main.py'];
  expect(own(empty(...kept, 'request.json', 'tests/a.py', 'solution/.env'), 'solution')).toEqual(kept);
});

test('files of secrets and folders of logs are left out, unless the code or the statement names them', () => {
  const strays = [
    ...['solution/credentials.json', 'tests/credentials.json', 'solution/secrets.yaml', 'starter/secrets.json'],
    ...[
      'solution/token.txt',
      'solution/logs/run.txt',
      'solution/client_secret_1.json',
      'tests/api_key',
      'tests/id_rsa',
    ],
    ...['solution/server.pem', 'solution/secrets/db.yml', 'solution/agent_log.txt'],
  ];
  const kept = {
    'statement.md': 'A token has secrets, and logs them. See *.json.',
    ...empty('solution/token.py', 'solution/log/Entry.java', 'tests/secret/1.in', 'tests/tokenizer.json'),
  };
  expect(own({ ...kept, ...empty(...strays) })).toEqual(Object.keys(kept).sort());
  const named = {
    'statement.md': 'Read the passwords from `credentials.json`.',
    'tests/a.js': 'require("./secrets"); readdirSync("logs")',
    ...empty('tests/credentials.json', 'tests/secrets.json', 'tests/logs/1.txt'),
  };
  expect(own({ ...named, 'tests/token.txt': '' })).toEqual(Object.keys(named).sort());
});
