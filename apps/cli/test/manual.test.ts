import { existsSync, globSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT, read } from '@exgen/testing/files';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect, test } from 'vitest';
import { createProgram } from '../src/program.ts';

const flatten = (node) => [node, ...(node.children ?? node.commands ?? []).flatMap(flatten)];
const textOf = (node) => node.value ?? node.children.map(textOf).join('');
const nameOf = (command) => (command.parent ? `${nameOf(command.parent)} ${command.name()}` : 'exgen');

const PAGES = new Map(
  globSync(['*.md', 'docs/*.md', 'examples/*/*.md'], { cwd: ROOT }).map((page) => [
    page,
    flatten(unified().use(remarkParse).use(remarkGfm).parse(read(ROOT, page))),
  ]),
);
const COMMANDS = flatten(createProgram());

function nodesOf(type) {
  return [...PAGES].flatMap(([page, nodes]) =>
    nodes
      .filter((node) => node.type === type)
      .map((node) => ({ ...node, page, at: `${page}:${node.position.start.line}` })),
  );
}

/** The arguments of each call of exgen in a shell script. */
function callsIn(script) {
  const call = /(?:^|&& |\| )\s*(?:\w+=\S+ )*(?:exgen|bun run cli) ((?:"[^"]*"|'[^']*'|[^\n#>&|;])+)/gm;
  return [...script.replaceAll('\\\n', ' ').matchAll(call)].map(([, args]) =>
    args.match(/"[^"]*"|'[^']*'|\S+/g).map((word) => word.replace(/^["']|["']$/g, '')),
  );
}

/** What the real parser says of a whole command line, when no command does anything. */
function refusalOf(args) {
  const program = createProgram();
  for (const command of flatten(program)) {
    command.configureOutput({ writeOut() {}, writeErr() {} });
    // The manual sets EXGEN_QUEUE in place of this flag.
    command.options.find(({ long }) => long === '--queue')?.makeOptionMandatory(false);
    if (command.commands.length === 0) command.action(() => {});
  }
  try {
    program.parse(args, { from: 'user' });
  } catch (error) {
    if (error.exitCode !== 0) return `${args.join(' ')}: ${error.message}`;
  }
}

/** A sentence leaves arguments out, so only the command and the flags that it names are looked up. */
function unknownIn(mention) {
  const words = mention.replace(/^(exgen|bun run cli) /, '').split(' ');
  let [command] = COMMANDS;
  while (command.commands.length > 0 && /^[a-z]/.test(words[0] ?? '')) {
    const word = words.shift();
    command = command.commands.find((each) => each.name() === word);
    if (!command) return [word];
  }
  const known = ['--help', ...command.options.map(({ long }) => long)];
  return (mention.match(/(?<![\w-])--[a-z-]+/g) ?? []).filter((flag) => !known.includes(flag));
}

test('the checks of this file notice a wrong command line', () => {
  const wrong = 'exgen relase verify r\ncd x && exgen report r --format pdf > y\nA=b exgen site build r # --out s';
  expect(callsIn(wrong).map(refusalOf)).toEqual([
    expect.stringContaining("unknown command 'relase'"),
    expect.stringContaining("'pdf' is invalid"),
    expect.stringContaining("'--out <dir>' not specified"),
  ]);
  expect(['exgen release make', 'resume RUN [--amend]'].flatMap(unknownIn)).toEqual(['make', '--amend']);
});

test.for(COMMANDS.map((command) => [nameOf(command), command]))(
  '%s --help has examples that parse',
  ([name, command]) => {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    const examples = callsIn(help.split(/^Examples?:$/m)[1] ?? '');
    expect(examples.filter((args) => `exgen ${args.join(' ')}`.startsWith(name))).not.toEqual([]);
    expect(examples.map(refusalOf).filter(Boolean)).toEqual([]);
  },
);

test('every command line of the manual parses', () => {
  const calls = nodesOf('code')
    .filter(({ lang }) => lang === 'sh')
    .flatMap(({ value, at }) => callsIn(value).map((args) => ({ at, refusal: refusalOf(args) })));
  expect(calls.length).toBeGreaterThan(60);
  expect(calls.filter(({ refusal }) => refusal)).toEqual([]);
});

test('the sentences and tables of the manual name only real commands and flags', () => {
  const names = COMMANDS[0].commands.map((command) => command.name()).join('|');
  const mentions = nodesOf('inlineCode')
    .filter(({ value }) => new RegExp(`^(exgen|bun run cli|${names}) `).test(value))
    .map(({ value, at }) => ({ at, unknown: unknownIn(value) }));
  expect(mentions.length).toBeGreaterThan(100);
  expect(mentions.filter(({ unknown }) => unknown.length > 0)).toEqual([]);
});

test('every relative link of the manual leads to a file, and to a heading of it', () => {
  const anchorsOf = (page) =>
    (PAGES.get(page) ?? [])
      .filter(({ type }) => type === 'heading')
      .map((heading) =>
        textOf(heading)
          .toLowerCase()
          .replaceAll(' ', '-')
          .replace(/[^\p{L}\d_-]/gu, ''),
      );
  const links = [...nodesOf('link'), ...nodesOf('image')].filter(({ url }) => !/^[a-z]+:/.test(url));
  const broken = links.filter(({ url, page }) => {
    const [path, anchor] = url.split('#');
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(links.length).toBeGreaterThan(200);
  expect(broken.map(({ at, url }) => `${at} ${url}`)).toEqual([]);
});

test('the index names every page, and the page of commands every command', () => {
  const [index, commands] = [read(ROOT, 'docs/README.md'), read(ROOT, 'docs/commands.md')];
  const pages = globSync('*.md', { cwd: join(ROOT, 'docs') });
  expect(pages.filter((page) => !index.includes(`](${page})`))).toEqual(['README.md']);
  const leaves = COMMANDS.filter((command) => command.commands.length === 0).map(nameOf);
  expect(leaves.filter((name) => !commands.includes(name.replace('exgen ', '`')))).toEqual([]);
});
