import { digestHex, digestJson } from './digest.ts';
import type { ToolVersions } from './evaluator.ts';
import { listSome } from './wording.ts';

/**
 * Packages count as one tool, whose version lists them, so that one more or less is a change too. Each of `packages` is
 * a name and a version.
 */
export function packageList(source: string, packages: Iterable<string>): ToolVersions {
  return { [`${source} packages`]: joinPackages(packages) };
}

/**
 * What `manager` fetched for the `declared` dependencies. Exercises may pin different versions, so each declaration is
 * a tool of its own. `key` is all that the manager was told, where `declared` does not show it.
 */
export function fetchedPackages(
  manager: string,
  declared: readonly string[],
  packages: readonly string[],
  key: unknown = declared,
): ToolVersions {
  const name = `${manager} packages for ${listSome(declared, 3)} (${digestHex(digestJson(key)).slice(0, 8)})`;
  return packages.length === 0 ? {} : { [name]: joinPackages(packages) };
}

export function isPackageList(tool: string): boolean {
  return / packages( for |$)/.test(tool);
}

/** The tools that both have, in different versions. Of a list of packages, only those that differ are shown. */
export function changedTools(before: ToolVersions, now: ToolVersions): { tool: string; was: string; is: string }[] {
  return Object.entries(before).flatMap(([tool, was]) => {
    const is = now[tool] ?? was;
    if (is === was) return [];
    if (!isPackageList(tool)) return { tool, was, is };
    return { tool, was: describeOwn(was, is), is: describeOwn(is, was) };
  });
}

const NONE = 'none';

function joinPackages(packages: Iterable<string>): string {
  return [...new Set(packages)].sort().join(', ') || NONE;
}

function describeOwn(list: string, other: string): string {
  const [own, others] = [new Set(list.split(', ')), new Set(other.split(', '))];
  const only = [...own.difference(others)];
  return only.length > 0 ? listSome(only) : `no ${listSome([...others.difference(own)])}`;
}
