import { join } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import type { Node } from 'web-tree-sitter';
import { textTree } from '../../core/suite/build.ts';
import type { Testable } from '../../core/suite/framework.ts';
import { applyEdits, replace } from '../../core/syntax/edits.ts';
import { calleeName, field, nodeName } from '../../core/syntax/nodes.ts';
import { withTree } from '../../core/syntax/parse.ts';
import type { Edit } from '../../core/syntax/syntax.ts';
import { importsOf, SOURCE } from '../manifest.ts';
import type { RecorderSettings } from '../runner/call-recorder.ts';
import { runnerFiles } from '../runner-files.ts';
import { syntax } from '../syntax/index.ts';
import { CLASSES, FUNCTIONS } from '../syntax/names.ts';
import { raisedErrors } from './marks.ts';
import { ANONYMOUS, classNames, defaultExport, defaultName, isEsModule, modulesIn, readModules } from './modules.ts';

/** These hold no function, and as a `let` some would have another type. */
const DATA = ['string', 'template_string', 'number', 'true', 'false', 'array', 'regex'];

/** `footer` runs at the end of the module, with the recorder as `$exgen`. */
type Changes = { edits: Edit[]; footer: string[] };

/** Each module ends by putting the recorder's proxies in place of its exports. */
export async function instrument(program: Tree, { tests, settings: { mount } }: Testable): Promise<Tree> {
  const modules = await readModules(program, (root, path) => ({
    ...(isEsModule(root) ? watchExports(root, path) : watchCommonJs(root, path)),
    marks: raisedErrors(root),
    classes: classNames(root),
    isEs: isEsModule(root),
  }));
  const settings: RecorderSettings = {
    // The probe does not mount the program.
    paths: modulesIn(program).flatMap((path) => ['.', mount || '.'].map((folder) => join('/work', folder, path))),
    classes: [...modules.values()].flatMap(({ classes }) => classes),
    chained: await chainedNames(tests),
    isPartial: [...importsOf(tests)].some((name) => /^(node:)?(child_process|vm)$/.test(name)),
  };
  // As a string it passes through any transformer unchanged, and Jest meets no new file, for which it would start anew.
  const [bundle] = (await runnerFiles('call-recorder.cjs')).values();
  const source = JSON.stringify(`${new TextDecoder().decode(bundle)}\nreturn module.exports;`);
  const watched = [...modules].flatMap(([path, { edits, marks, footer, isEs }]): [string, string][] => {
    if (footer.length === 0) return [];
    const lines = [
      '// @ts-nocheck',
      applyEdits(textOf(program, path), [...edits, ...marks]).replace(/^#!.*/, ''),
      isEs ? ";import * as $exgenFiles from 'fs';" : ";const $exgenFiles = require('fs');",
      `const $exgen = Function('module', ${source})({}).openRecorder($exgenFiles, ${JSON.stringify(settings)});`,
      ...footer,
    ];
    return [[path, `${lines.join('\n')}\n`]];
  });
  return new Map([...program, ...textTree(Object.fromEntries(watched))]);
}

async function chainedNames(tests: Tree): Promise<string[]> {
  const [used, discarded] = [new Set<string>(), new Set<string>()];
  for (const path of tests.keys().filter((each) => SOURCE.test(each)))
    await withTree(syntax, path, textOf(tests, path), (root) => {
      for (const call of root.descendantsOfType('call_expression')) {
        const whole = call.parent?.type === 'await_expression' ? call.parent : call;
        (whole.parent?.type === 'expression_statement' ? discarded : used).add(calleeName(call));
      }
    });
  return [...used.difference(discarded)];
}

function watchCommonJs(root: Node, path: string): Changes {
  const name = JSON.stringify(defaultName(root, path));
  const watch = `$exgen.watch(module.exports, ${JSON.stringify(path)}, typeof module.exports === 'function' ? ${name} : '')`;
  return { edits: [], footer: /\bexports\b/.test(root.text) ? [`module.exports = ${watch};`] : [] };
}

/** An export follows its variable, so that is assigned to. */
function watchExports(root: Node, path: string): Changes {
  const variables = topVariables(root);
  const exported = root.namedChildren
    .filter((each) => each.type === 'export_statement' && !field(each, 'source'))
    .filter(({ children }) => !children.some(({ type }) => type === 'default'))
    .flatMap((statement): [variable: string, name: string][] => {
      const declaration = field(statement, 'declaration');
      if (declaration) return declaredBy(declaration).map((name) => [name, name]);
      const listed = statement.descendantsOfType('export_specifier');
      return listed.map((each) => [nodeName(each), field(each, 'alias')?.text ?? nodeName(each)]);
    })
    .filter(([variable]) => variables.has(variable))
    .map(([variable, name]) => [variable, name === 'default' ? variable : name]);
  const [edits, last]: [Edit[], string[]] = [[], []];
  const main = defaultExport(root);
  if (main?.parent?.type === 'export_statement' && main.type !== 'interface_declaration') {
    const own = main.type === 'identifier' ? main.text : nodeName(main);
    const variable = variables.has(own) ? own : ANONYMOUS;
    const keywords = { start: main.parent.startIndex, end: main.startIndex };
    edits.push({ ...keywords, text: variable === own ? ';' : `;let ${ANONYMOUS} = ` });
    edits.push({ start: main.endIndex, end: main.endIndex, text: ';' });
    exported.push([variable, defaultName(root, path) as string]);
    last.push(`export { ${variable} as default };`);
  }
  // Sucrase does not let the export of a generator follow its variable, unless it stands apart.
  for (const [name, { type, parent, startIndex }] of variables) {
    if (type !== 'generator_function_declaration' || parent?.type !== 'export_statement') continue;
    if (parent.id === main?.parent?.id) continue;
    edits.push({ start: parent.startIndex, end: startIndex, text: '' });
    last.push(`export { ${name} };`);
  }
  const constants = new Map(
    exported.flatMap(([variable = '']) => {
      const keyword = variables.get(variable)?.firstChild;
      return keyword?.type === 'const' ? [[keyword.id, keyword] as const] : [];
    }),
  );
  const watches = exported.map(
    ([variable, name]) => `${variable} = $exgen.watch(${variable}, ${JSON.stringify(path)}, ${JSON.stringify(name)});`,
  );
  return {
    edits: [...[...constants.values()].map((keyword) => replace(keyword, 'let')), ...edits],
    footer: [...watches, ...last],
  };
}

/** The declaration of each variable of the module that may hold a function or a class. */
function topVariables(root: Node): Map<string, Node> {
  const declarations = root.namedChildren.map((each) => field(each, 'declaration') ?? each);
  return new Map(declarations.flatMap((each) => declaredBy(each).map((name) => [name, each])));
}

function declaredBy(declaration: Node): string[] {
  if ([...FUNCTIONS, ...CLASSES].includes(declaration.type)) return [nodeName(declaration)];
  return declaration.namedChildren
    .filter((each) => each.type === 'variable_declarator' && field(each, 'name')?.type === 'identifier')
    .filter((each) => !DATA.includes(field(each, 'value')?.type ?? ''))
    .map(nodeName);
}
