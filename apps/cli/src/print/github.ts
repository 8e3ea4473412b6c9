import { existsSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { CheckedExercise } from '@exgen/checks';
import { ownPath } from '@exgen/exercise';
import { isFile, isInside, realPath } from '@exgen/files';
import type { Finding } from '@exgen/protocol';
import { plain } from '@exgen/terminal';

type Properties = Partial<Record<'file' | 'title', string> & Record<'line' | 'endLine', number | null>>;

/**
 * GitHub's workflow commands, one line for each finding. Many can read a pull request, so they have no diff, and no name,
 * code or output of a student's program.
 */
export function toAnnotations(exercise: CheckedExercise): string[] {
  const { path, message, checks } = exercise;
  const findings = (checks ?? []).flatMap(({ id, status, message: summary, findings }) => {
    if (status !== 'fail' && status !== 'warn') return [];
    const some: Partial<Finding>[] = findings?.length ? findings : [{}];
    return some.map((finding) => {
      const place = placeOf(exercise, finding);
      const named = finding.file && !place.isExact ? `${[finding.file, finding.line].filter(Boolean).join(':')}: ` : '';
      const text = [`${path}: ${id}: ${summary ?? ''}`, finding.message ? named + wording(finding) : []].flat();
      return command(
        status === 'fail' ? 'error' : 'warning',
        { ...place.properties, title: `exgen ${id}` },
        text.join('\n'),
      );
    });
  });
  const title = exercise.refused ? 'exgen refused it' : 'exgen could not check it';
  const { properties } = placeOf(exercise, {});
  return [...(message ? [command('error', { ...properties, title }, `${path}: ${message}`)] : []), ...findings];
}

function wording({ category, witness, message = '' }: Partial<Finding>): string {
  if (category !== 'programs' && category !== 'disputed') return message;
  const who = category === 'disputed' ? 'Nearly all programs' : 'Some programs';
  return `${who} that pass every test differ from the solution on ${witness?.input ?? 'an input'}.`;
}

/** A file in a zip file, on another branch or of exgen's own making has no lines to show, so its exercise stands in. */
function placeOf(
  { path }: CheckedExercise,
  { file, line, end_line }: Partial<Finding>,
): { properties: Properties; isExact: boolean } {
  const own = ownPath({ path });
  const isZipped = /\.zip$/i.test(own) && isFile(own);
  const target = file && !isZipped ? realPath(join(isFile(own) ? dirname(own) : own, file)) : undefined;
  const top = repositoryOf(own) ?? realPath(process.env.GITHUB_WORKSPACE ?? '.');
  if (target && isFile(target) && isInside(top, target))
    return { properties: { file: relative(top, target), line, endLine: line && end_line }, isExact: true };
  return { properties: { file: isInside(top, own) ? relative(top, own) : undefined }, isExact: false };
}

/** GitHub wants paths from the top of the repository, wherever the job has put that. */
function repositoryOf(path: string): string | undefined {
  if (existsSync(join(path, '.git'))) return path;
  return dirname(path) === path ? undefined : repositoryOf(dirname(path));
}

function command(level: string, properties: Properties, text: string): string {
  const given = Object.entries(properties).flatMap(([name, value]) =>
    value ? `${name}=${escapeData(`${value}`).replaceAll(':', '%3A').replaceAll(',', '%2C')}` : [],
  );
  return `::${level} ${given.join(',')}::${escapeData(text)}`;
}

/** On one line, so that no text of an exercise can start a command of its own. */
function escapeData(text: string): string {
  return plain(text).replaceAll('%', '%25').replaceAll('\n', '%0A');
}
