import { answer, note, print, warn } from '@exgen/terminal';
import { type ExgenCommand, type JsonFlag, wholeNumber } from '../command.ts';
import { EXIT, stopSignal } from '../exit.ts';

export function site(program: ExgenCommand): void {
  const group = program.command('site').description('build or serve the static site of a release');
  group.examples('site build release --out site', 'site serve release');

  group
    .dataCommand('build', 'build the site of a release that verifies, or a leaderboard of several')
    .examples('site build release --out site', 'site build releases/ --out leaderboard')
    .argument('<release...>', 'the folder of a release, or a folder of releases')
    .requiredOption('--out <dir>', 'a new or empty folder, or one that contains an earlier site')
    .action(async (releases: string[], flags: JsonFlag & { out: string }) => {
      const { buildSite } = await import('@exgen/site');
      const signal = stopSignal();
      (await buildSite(releases, flags.out, signal)).forEach(warn);
      if (signal.aborted) {
        process.exitCode = EXIT.stopped;
        return;
      }
      answer(flags, { path: flags.out }, ({ path }) => print(`Built ${path.replace(/\/$/, '')}/index.html.`));
    });

  group
    .dataCommand('serve', 'show the site of a release on this machine')
    .examples('site serve .exgen/releases/pilot')
    .argument('[release...]', 'as for build (default: the example that comes with exgen)')
    .option('--port <n>', 'default: 4321, or a free one if that is taken', wholeNumber(0, 65535))
    .action(async (releases: string[], flags: JsonFlag & { port?: number }) => {
      const { serveSite } = await import('@exgen/site');
      await serveSite({ releases, port: flags.port, signal: stopSignal() }, (url, warnings) => {
        warnings.forEach(warn);
        answer(flags, { url }, () => print(`Serving ${releases.join(', ') || 'the example release'} at ${url}`));
        note('Press Ctrl-C to stop.');
      });
    });
}
