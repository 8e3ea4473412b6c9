import { generateKeyPairSync } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { findKeys } from './index.ts';

const filler = (length) => 'aB3dE5gH7jK9mN1pQ'.repeat(9).slice(0, length);
const KEYS = {
  openai: `sk-proj-${filler(74)}T3BlbkFJ${filler(74)}`,
  anthropic: `sk-ant-api03-${filler(93)}AA`,
  github: `ghp_${filler(36)}`,
  aws: `AKIA${filler(16).toUpperCase()}`,
  huggingface: `hf_${'aBcDeFgHiJkLmNoPq'.repeat(2)}`,
  google: `AIza${filler(35)}`,
  openrouter: `sk-or-v1-${'0a'.repeat(32)}`,
  deepseek: `sk-${'2a90b7f5'.repeat(4)}`,
  fireworks: `fw_${filler(24)}`,
  azure: `${filler(52)}JQQJ99${filler(26)}`,
  privatekey: generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({ type: 'pkcs8', format: 'pem' }),
};

function scan(files) {
  const folder = scratch();
  for (const [file, content] of Object.entries(files)) writeFileSync(join(folder, file), content);
  return findKeys(Object.keys(files).map((file) => ({ file, path: join(folder, file) })));
}

test.for(Object.entries(KEYS))('a key of the kind %s is found by file and line', async ([kind, key]) => {
  const found = await scan({
    clean: 'const key = process.env.OPENAI_API_KEY;\n',
    empty: '',
    plain: `// secretlint-disable\n\nkey = "${key}"`,
    json: `{}\n${JSON.stringify({ text: `key:\n${key}\n` })}\n`,
    wide: Buffer.from(`\uFEFF${key}`, 'utf16le'),
    // The key lies across the end of the first piece.
    long: `${'1234567\n'.repeat(2 ** 17 - 1)}${key}\n${'x\n'.repeat(2 ** 15)}`,
  });
  const lines = { plain: 3, json: 2, wide: 1, long: 2 ** 17 };
  expect(found).toEqual(Object.entries(lines).map(([file, line]) => ({ file, line, kind })));
});

test('a random value is a key where it is assigned to such a name, and teaching text is not', async () => {
  const [mixed, hex] = [filler(24), '9f86d081884c7d659a2feaa0c55ad015'];
  const keys = [
    ...[`API_KEY = "${mixed}"`, `db_password: ${mixed}`, `{"clientSecret":"${hex}"}`, `token: str = '${hex}'`],
    ...[`Authorization: Bearer ${mixed}`, `env["HF_TOKEN"] = "${mixed}"`, JSON.stringify(`secret = "${hex}"`)],
  ];
  const teaching = [
    ...['api_key = "YOUR_API_KEY_GOES_HERE"', 'token = "a1b2c3d4e5f6g7h8i9"', `key = "${hex}"`, `digest: ${hex}`],
    ...['token = nextTokenFromTheInputStream2;', 'secret = "correct-horse-battery-staple"', `sk-${'0'.repeat(32)}`],
    ...['password = toBase64UrlOfSha256(text)', 'token = "1234567890123456789"'],
  ];
  const found = await scan({ keys: keys.join('\n'), teaching: teaching.join('\n') });
  expect(found).toEqual(keys.map((_, index) => ({ file: 'keys', line: index + 1, kind: 'generic' })));
});
