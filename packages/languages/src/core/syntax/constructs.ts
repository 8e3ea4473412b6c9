import type { Node } from 'web-tree-sitter';
import { CONSTRUCTS, type Construct, type Finders } from './construct-finders.ts';
import { lineRange } from './nodes.ts';
import { withSyntax } from './queries.ts';
import type { LanguageSyntax } from './syntax.ts';
import { isWithin, nodeSpan, type Span } from './tokens.ts';

export interface Occurrence extends Span {
  path: string;
  line: number;
  isSure: boolean;
}

interface Caller {
  name: string;
  calls: (Occurrence & { name: string; mayBeSelf: boolean; isAmbiguous: boolean })[];
}

/** Where a program has each construct. One that its language lacks has no entry. */
export async function constructsIn(files: ReadonlyMap<string, string>): Promise<Map<Construct, Occurrence[]>> {
  const found = new Map<Construct, Occurrence[]>();
  const callers: Caller[] = [];
  for (const [path, text] of files) {
    await withSyntax(path, text, (language, root) => {
      const place = (isSure: boolean) => (node: Node) => ({
        path,
        line: lineRange(node).line,
        ...nodeSpan(node),
        isSure,
      });
      const [sure, { doubtful }] = [allFinders(language), language.constructs];
      for (const construct of CONSTRUCTS.filter((each) => sure[each] || doubtful[each])) {
        found.set(construct, [
          ...(found.get(construct) ?? []),
          ...(sure[construct]?.(root) ?? []).map(place(true)),
          ...(doubtful[construct]?.(root) ?? []).map(place(false)),
        ]);
      }
      callers.push(...callersIn(language, root, place));
    });
  }
  return found.size > 0 ? found.set('recursion', recursiveCalls(callers)) : found;
}

function allFinders({ constructs: { sure }, functions }: LanguageSyntax): Finders {
  const loops = (root: Node): Node[] => [sure.for, sure.while, sure['do-while']].flatMap((find) => find?.(root) ?? []);
  return {
    loops,
    'nested-loops': (root) => loops(root).filter((loop) => loops(loop).length > 1),
    functions: (root) => functions(root).map(({ node }) => node),
    ...sure,
  };
}

function callersIn(
  { constructs: { calls, accepts }, functions }: LanguageSyntax,
  root: Node,
  place: (isSure: boolean) => (node: Node) => Occurrence,
): Caller[] {
  const definitions = functions(root);
  const all = calls(root);
  return definitions.map(({ name, node, body }) => ({
    name,
    calls: all
      .filter((call) => isWithin(nodeSpan(call.node), nodeSpan(body)))
      .map((call) => {
        const namesakes = definitions.filter((each) => each.name === call.name);
        const takers = namesakes.filter((each) => accepts?.(each.node, call.node) ?? each.node.id === node.id);
        return {
          ...place(!call.isOnOther)(call.node),
          name: call.name,
          mayBeSelf: takers.some((each) => each.node.id === node.id),
          isAmbiguous: call.name === name ? takers.length > 1 : namesakes.length > 1,
        };
      }),
  }));
}

/** The calls that lead back to the function that makes them. */
function recursiveCalls(callers: readonly Caller[]): Occurrence[] {
  const byName = Map.groupBy(callers, ({ name }) => name);
  const leadsTo = (from: string, goal: string): boolean => {
    const reached = new Set([from]);
    for (const name of reached)
      for (const call of byName.get(name)?.flatMap(({ calls }) => calls) ?? []) if (call.isSure) reached.add(call.name);
    return reached.has(goal);
  };
  return callers.flatMap((caller) =>
    caller.calls
      .filter((call) => (call.name === caller.name ? call.mayBeSelf : call.isSure && leadsTo(call.name, caller.name)))
      .map(({ path, line, start, end, isSure, isAmbiguous, name }) => {
        const isClear = name === caller.name || byName.get(caller.name)?.length === 1;
        return { path, line, start, end, isSure: isSure && !isAmbiguous && isClear };
      }),
  );
}
