import type { InstalledTool, ToolRequirement } from '../core/machine/host-tools.ts';

export const CXX: ToolRequirement = { name: 'c++', package: 'g++' };

/** As quick as can be, and without warnings, which differ from one compiler's version to the next. */
export function compileFlags({ version }: InstalledTool): string[] {
  // An error in a framework's macro is then shown where the test uses it.
  return ['-O0', '-w', '-pipe', version.startsWith('clang') ? '-ferror-limit=0' : '-ftrack-macro-expansion=0'];
}
