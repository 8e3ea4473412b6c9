import { type Part, readBundle } from '@exgen/exercise';
import type { Tree } from '@exgen/files';
import { resolveDependencies, toolVersions } from '@exgen/languages';
import { ExgenError, type ToolVersions } from '@exgen/protocol';

const installed = new Map<string, Promise<ToolVersions>>();

/** Whether the exercise would run with the very tools and packages that it ran with. One that is gone is a change. */
export async function hasSameTools(
  before: ToolVersions,
  candidate: Tree,
  lacks: ReadonlySet<Part> | undefined,
): Promise<boolean> {
  const names = Object.keys(before);
  if (names.length === 0) return true;
  const { settings, solution, tests } = readBundle(candidate, lacks);
  const own = settings && (await resolveDependencies({ settings, solution, tests }).catch(unlessBug));
  if (!own || Object.keys(own).some((name) => !(name in before))) return false;
  // Known programs and validators may be in other languages.
  const others = names.filter((name) => !(name in own));
  const now = { ...(await installed.getOrInsertComputed(others.join(), () => toolVersions(others))), ...own };
  return names.every((name) => now[name] === before[name]);
}

function unlessBug(error: unknown): undefined {
  if (!(error instanceof ExgenError)) throw error;
}
