import { normalize } from 'node:path';
import type { Execution } from '@exgen/process';
import type { Finding } from '@exgen/protocol';
import { MOST_ERRORS, readBuildErrors } from '../core/suite/build.ts';

const LINE = /^([^:\n]+):(\d+):(?:\d+:)? +(?:(?:fatal )?error: (.*)|required from (?:here|.*))$/gm;

/** An error inside a template of a library is shown at the line of the exercise that used it. */
export function readCompilerErrors(execution: Execution, root: string, isOwn: (path: string) => boolean): Finding[] {
  if (execution.code === 0 || execution.excess) return readBuildErrors(execution, root);
  const byLine = new Map<string, Finding>();
  let user: Omit<Finding, 'message'> | undefined;
  let isNewTrace = true;
  for (const [, path = '', line, message] of `${execution.stdout}`.matchAll(LINE)) {
    const place = isOwn(normalize(path)) ? { file: normalize(path), line: Number(line) } : undefined;
    if (message === undefined) {
      // A trace goes from the inside out.
      [user, isNewTrace] = [isNewTrace ? place : (user ?? place), false];
      continue;
    }
    const finding: Finding = { message, ...(place ?? user) };
    byLine.getOrInsert(`${finding.file}:${finding.line}`, finding);
    isNewTrace = true;
  }
  return byLine.size > 0 ? [...byLine.values()].slice(0, MOST_ERRORS) : readBuildErrors(execution, root);
}
