import { loadSite, tableRow } from '@exgen/site/view';

/** A script and not JSON, since a page that is opened from disk may fetch nothing. */
export function GET(): Response {
  const site = loadSite();
  return new Response(
    `const attemptRows = ${JSON.stringify(site.attempts.map((attempt) => tableRow(site, attempt)))};\n`,
  );
}
