import { ExgenError, listSome } from '@exgen/protocol';
import type { Folder } from '../../folder.ts';
import { type Name, readName } from '../loose/names.ts';
import { branchesAround } from './repository.ts';

const DEFAULT_BRANCH = /^(main|master)$/;

export interface Branch {
  name: string;
  ref: string;
}

/** The branch that its name gives to a part, such as `solution` or `lab-1-solution`. Never the one that is checked out. */
export function branchFor(folder: Folder, part: 'starter' | 'solution'): Branch | undefined {
  const { refs, current = '' } = branchesAround(folder);
  const own = readName(folder.name).key;
  const others = [...refs]
    .filter(([name]) => name !== current)
    .map(([name, ref]) => ({ name, ref, ...readBranch(name) }));
  const named = others.filter((branch) => branch.part === part);
  const forThis = named.filter(({ key }) => key === own);
  const general = named.filter(({ key }) => key === '');
  const isOnSolution = readBranch(current).part === 'solution' && ['', own].includes(readBranch(current).key);
  if (part === 'solution' && isOnSolution) return undefined;
  const usual =
    part === 'starter' && isOnSolution ? others.filter(({ name }) => DEFAULT_BRANCH.test(name)).slice(0, 1) : [];
  const choices =
    [forThis, general.filter(({ isSure }) => isSure), general, usual].find(({ length }) => length > 0) ?? [];
  if (choices.length <= 1) return choices[0];
  throw new ExgenError(
    'input',
    `Any of the branches ${listSome(choices.map(({ name }) => name))} may have the ${part}. Name one in exgen.yaml, as "${part}: { branch: NAME }".`,
  );
}

/** `main-solution` is for every exercise, and `release` is no starter. */
function readBranch(name: string): Name {
  return readName(name.replace(/\b(main|master|with|release)\b/g, ''));
}

export function namedBranch(folder: Folder, name: string): Branch {
  const { refs } = branchesAround(folder);
  const ref = refs.get(name) ?? refs.values().find((each) => each === `refs/remotes/${name}`);
  if (ref) return { name, ref };
  throw new ExgenError(
    'input',
    `There is no git branch "${name}" here. A clone made for CI often has only one: fetch it with "git fetch origin ${name}:${name}".`,
  );
}
