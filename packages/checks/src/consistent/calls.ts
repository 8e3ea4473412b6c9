import { readSymbols } from '@exgen/languages';
import { displayName, type Mismatch, type Side, sentence } from './claim.ts';
import { MOST_CANDIDATES } from './links.ts';
import { accepts, showParameters } from './parameters.ts';
import type { Parts } from './parts.ts';
import type { Declared, Program, Use } from './program.ts';
import { receiverType, resolveUse } from './resolve.ts';
import { findingKey } from './signatures.ts';
import { ALIKE, similarity } from './similarity.ts';

const MOST_COMMENTS = 200;
const CALLERS: Record<Side, string> = {
  statement: 'the statement calls',
  starter: 'the starter calls',
  tests: 'the tests call',
};

/** Uses of the solution, in the other parts, that its declarations do not allow. */
export async function callMismatches(parts: Parts): Promise<Mismatch[]> {
  const { statement, starter, solution, tests, conventions } = parts;
  const sides: [Side, Use[]][] = [
    ['tests', tests.uses],
    ['starter', [...starter.uses, ...(await usesInComments(starter))]],
    ['statement', statement.uses],
  ];
  return sides.flatMap(([side, uses]) => {
    const resolved = uses.map((use) => ({
      use,
      targets: resolveUse(use, solution, side === 'tests' ? tests : undefined, conventions),
    }));
    const missing = resolved.filter(
      ({ use, targets }) => targets.length === 0 && side !== 'statement' && isMissing(use, side, parts),
    );
    return [
      ...missing.slice(0, MOST_CANDIDATES).map(({ use }) => missingName(use, side, parts)),
      ...resolved.flatMap(({ use, targets }) => argumentMismatch(use, targets, side, parts) ?? []),
    ];
  });
}

/** A starter keeps code that cannot yet be built in comments, for the student to switch on. */
async function usesInComments({ sources }: Program): Promise<Use[]> {
  const comments = sources.flatMap(({ comments, file }) => comments.map((comment) => ({ ...comment, file })));
  const uses: Use[][] = [];
  for (const { text, line, file } of comments.filter(({ text }) => text.includes('(')).slice(0, MOST_COMMENTS)) {
    const symbols = await readSymbols(file, text);
    if (symbols && !symbols.hasErrors)
      uses.push(symbols.uses.map((use) => ({ ...use, file, line: line + use.line - 1 })));
  }
  return uses.flat();
}

function argumentMismatch(
  use: Use,
  targets: Declared[],
  side: Side,
  { solution, starter, conventions }: Parts,
): Mismatch | undefined {
  const { call, name } = use;
  const { isCompiled, ignoresArity, library } = conventions;
  const callable = targets.filter(({ kind }) => kind !== 'type' && (kind !== 'attribute' || !isCompiled));
  const [target] = callable;
  if (!call || !target || ignoresArity || library.has(name)) return undefined;
  if (use.kind === 'member' && target.owner) {
    const owner = receiverType(use, solution);
    // Without a compiler, `T.f(x)` may pass the object itself.
    if (!owner || solution.inheritsFromLibrary(owner) || (use.isOnType && !isCompiled)) return undefined;
  }
  // A call that suits the starter's own declaration is reported with that.
  const own =
    side === 'starter' ? starter.named(name).filter(({ parameters, isImplied }) => parameters && !isImplied) : [];
  if ([...callable, ...own].some(({ parameters }) => accepts(parameters, call))) return undefined;
  const given = [`${call.positional} by position`, ...call.keywords.map((keyword) => `\`${keyword}\``)].join(', ');
  const taken = showParameters(target.parameters);
  return {
    category: target.kind === 'constructor' ? 'constructor-parameters' : 'method-parameters',
    subject: findingKey(target, solution),
    // Without a compiler, a test may make a wrong call on purpose.
    isSure: side === 'tests' && isCompiled && use.kind === 'global',
    message: sentence(
      `${CALLERS[side]} ${displayName(target)} with other arguments (${given}) than \`${taken}\` in the solution`,
    ),
    places: [use, target],
    target,
  };
}

/** It is asked of a module or a type of the solution, which cannot have it. */
function isMissing(use: Use, side: Side, { solution, starter, tests, conventions }: Parts): boolean {
  const { kind, name, origin = '' } = use;
  // Without a compiler, a name that occurs anywhere in the solution may come into being as it runs.
  const mayExist = conventions.isCompiled
    ? solution.named(name).length > 0 || solution.mayHide(name)
    : solution.words.has(name);
  if (mayExist || solution.modules.has(name) || (side === 'starter' && starter.named(name).length > 0)) return false;
  if (kind === 'global') return solution.modules.has(origin) && !tests.modules.has(origin) && name !== 'default';
  const owner = receiverType(use, solution);
  const isUniversal = conventions.library.has(name) || name.startsWith('__');
  return !!owner && !isUniversal && !solution.inheritsFromLibrary(owner) && !(side === 'tests' && tests.type(owner));
}

function missingName(use: Use, side: Side, { solution }: Parts): Mismatch {
  const { name } = use;
  const owner = receiverType(use, solution);
  const candidates = solution.ownedBy(owner).slice(0, MOST_CANDIDATES);
  const other = candidates.find((each) => similarity(name, each.name) >= ALIKE);
  const place = other ?? solution.type(owner) ?? candidates[0];
  const instead = other ? `calls it \`${other.name}\`` : 'does not have it';
  return {
    category: 'name',
    subject: name,
    isSure: side === 'tests' && !!other && use.kind === 'global',
    message: sentence(`${displayName({ name, owner })} is used in the ${side}, but the solution ${instead}`),
    places: place ? [use, place] : [use],
    target: other,
  };
}
