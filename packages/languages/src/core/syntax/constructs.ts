import type { Node } from 'web-tree-sitter';
import { CALLS, ofType } from './construct-finders.ts';
import { isWithin, nodeSpan } from './edits.ts';
import { calleeName, callReceiver, isName, namesIn, startLine } from './nodes.ts';
import { withSyntax } from './queries.ts';
import { CONSTRUCTS, type Construct, type Finders, type LanguageSyntax, type Span } from './syntax.ts';

const SWITCHES = ['switch_statement', 'switch_expression', 'match_statement'];
const PASSING = ['arguments', 'argument_list', 'method_reference'];

/** The grammars name these nearly alike. */
const CONTROL_FLOW: Finders = {
  for: ofType('for_statement', 'enhanced_for_statement', 'for_in_statement'),
  while: ofType('while_statement'),
  conditionals: ofType('if_statement', 'conditional_expression', 'ternary_expression', ...SWITCHES),
  switch: ofType(...SWITCHES),
};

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
      const place = (node: Node, isSure: boolean): Occurrence => ({
        path,
        line: startLine(node),
        ...nodeSpan(node),
        isSure,
      });
      const [sure, { doubtful }] = [allFinders(language), language.constructs];
      for (const construct of CONSTRUCTS.filter((each) => sure[each] || doubtful[each])) {
        const occurrences = found.getOrInsert(construct, []);
        for (const node of sure[construct]?.(root) ?? []) occurrences.push(place(node, true));
        for (const node of doubtful[construct]?.(root) ?? []) occurrences.push(place(node, false));
      }
      callers.push(...callersIn(language, root, place));
    });
  }
  return found.size > 0 ? found.set('recursion', recursiveCalls(callers)) : found;
}

function allFinders({ constructs, functions }: LanguageSyntax): Finders {
  const sure = { ...CONTROL_FLOW, ...constructs.sure };
  const loops = (root: Node): Node[] => [sure.for, sure.while, sure['do-while']].flatMap((find) => find?.(root) ?? []);
  return {
    loops,
    'nested-loops': (root) => loops(root).filter((loop) => loops(loop).length > 1),
    functions: (root) => functions(root).map(({ node }) => node),
    ...sure,
  };
}

function callersIn(
  { constructs: { ownReceivers, passesMethod, accepts }, functions }: LanguageSyntax,
  root: Node,
  place: (node: Node, isSure: boolean) => Occurrence,
): Caller[] {
  const definitions = functions(root);
  const all = root.descendantsOfType(CALLS).flatMap((node) => {
    const receiver = callReceiver(node)?.text;
    if (receiver ? /^super(\(\))?$/.test(receiver) : passesMethod?.(node)) return [];
    // The method of another object may only share its name with one of the program's.
    return { node, name: calleeName(node), isOnOther: !!receiver && !ownReceivers?.(node).includes(receiver) };
  });
  // A function that is handed on, as in `children.map(height)`, is probably called.
  const passed = namesIn(root)
    .filter(({ parent }) => parent && PASSING.includes(parent.type))
    .map((node) => ({ node, name: node.text, isOnOther: true }));
  return definitions.map(({ name, node, body }) => ({
    name,
    calls: [...all, ...passed.filter((each) => each.name === name)]
      .filter((call) => isWithin(nodeSpan(call.node), nodeSpan(body)))
      .map((call) => {
        const namesakes = definitions.filter((each) => each.name === call.name);
        const takers = namesakes.filter(
          (each) => (isName(call.node) ? undefined : accepts?.(each.node, call.node)) ?? each.node.id === node.id,
        );
        return {
          ...place(call.node, !call.isOnOther),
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
