// Every path here is from the site's root. No page is deeper than one folder.
import { toFileName } from '@exgen/files';

export const FIGURES = 'figures';
export const DATA = 'data';
export const ARCHIVE = `${DATA}/release.tar.gz`;

/** The way from a page to the site's root. Links are relative, so that the site works under any base path. */
export function pathToRoot({ pathname }: URL): string {
  return pathname.lastIndexOf('/') > 0 ? '../' : '';
}

export function figureFile(name: string): string {
  return `${FIGURES}/${name}.svg`;
}

/** In a leaderboard, the root of one study's own site. */
export function studyFolder(name: string): string {
  return `studies/${toFileName(name)}`;
}

export function attemptPage(attemptId: string): string {
  return `attempts/${toFileName(attemptId)}.html`;
}

export function casePage(caseId: string, repetition = 1): string {
  return `cases/${toFileName(`${caseId}.${repetition}`)}.html`;
}

/** `evaluation` is a place among the attempt's evaluations. */
export function testsPage(attemptId: string, evaluation: number, page: number): string {
  return `tests/${toFileName(`${attemptId}.${evaluation + 1}.${page}`)}.html`;
}

export function gridPage(page: number): string {
  return page === 1 ? 'failures.html#grid' : `grid/${page}.html`;
}

export function tablePage(filters: Record<string, string>): string {
  return `attempts.html?${new URLSearchParams(filters)}`;
}

export function candidateZip(attemptId: string): string {
  return `${DATA}/candidates/${toFileName(attemptId)}.zip`;
}
