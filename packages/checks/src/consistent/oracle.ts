import { basename } from 'node:path';
import { parseJson, type Tree, textOf } from '@exgen/files';
import type { Visibility } from '@exgen/languages';
import { isNode, LineCounter, parseDocument } from 'yaml';
import { z } from 'zod';
import type { Claim } from './claim.ts';
import { LARGEST_TEXT } from './program.ts';

const VISIBILITIES: Visibility[] = ['public', 'protected', 'private'];
const KINDS = { methods: 'function', attributes: 'attribute', constructors: 'constructor' } as const;

const Members = z
  .array(
    z.object({
      name: z.string().optional(),
      modifiers: z.array(z.string()).optional(),
      parameters: z.array(z.string()).default([]),
      strictOrder: z.boolean().default(false),
      returnType: z.string().optional(),
      type: z.string().optional(),
    }),
  )
  .optional();
const Oracle = z.array(
  z.object({
    class: z.looseObject({ name: z.string() }),
    methods: Members,
    attributes: Members,
    constructors: Members,
    enumValues: z.array(z.string()).optional(),
  }),
);

/** What Ares's structural tests demand of one class. */
export interface OracleClass {
  name: string;
  file: string;
  line: number;
  /** The tests that it gives rise to: `Methods` for `testMethods[…]`. */
  parts: string[];
  claims: Claim[];
}

/** A test.json of another shape is some test's own data. */
export function readOracle(tests: Tree): OracleClass[] {
  return [...tests.keys()]
    .filter((path) => basename(path) === 'test.json')
    .sort()
    .flatMap((path) => readFile(`tests/${path}`, textOf(tests, path)));
}

function readFile(file: string, text: string): OracleClass[] {
  const classes = text.length <= LARGEST_TEXT ? Oracle.safeParse(parseJson(text)).data : undefined;
  if (!classes) return [];
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, uniqueKeys: false });
  const at = (...path: (string | number)[]): Pick<Claim, 'side' | 'form' | 'file' | 'line' | 'endLine'> => {
    const node = document.getIn(path, true);
    const [start = 0, end = 0] = (isNode(node) && node.range) || [];
    return {
      side: 'tests',
      form: 'declared',
      file,
      line: lineCounter.linePos(start).line,
      endLine: lineCounter.linePos(end).line,
    };
  };
  return classes.map((entry, index) => {
    const owner = entry.class.name;
    const type: Claim = { ...at(index, 'class'), kind: 'type', name: owner };
    const members = (['methods', 'attributes', 'constructors'] as const).flatMap((key) =>
      (entry[key] ?? []).map(
        (member, position): Claim => ({
          ...at(index, key, position),
          kind: KINDS[key],
          name: key === 'constructors' ? owner : (member.name ?? ''),
          owner,
          type: member.returnType ?? member.type,
          parameters: key === 'attributes' ? undefined : member.parameters.map((type) => ({ type })),
          isUnordered: !member.strictOrder,
          visibility: VISIBILITIES.find((word) => member.modifiers?.includes(word)),
          isStatic: member.modifiers?.includes('optional:static') ? undefined : member.modifiers?.includes('static'),
        }),
      ),
    );
    const values = (entry.enumValues ?? []).map(
      (name): Claim => ({ ...at(index, 'enumValues'), kind: 'attribute', name, owner }),
    );
    const parts = Object.entries({
      Class: true,
      Methods: entry.methods,
      Attributes: entry.attributes ?? entry.enumValues,
      Constructors: entry.constructors,
    }).flatMap(([part, given]) => (given ? part : []));
    return {
      name: owner,
      file,
      line: type.line,
      parts,
      claims: [type, ...members, ...values].filter(({ name }) => name),
    };
  });
}
