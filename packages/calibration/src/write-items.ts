import { basename, join, resolve } from 'node:path';
import { displayPath, isInside, isVacant, publishFolder, toJson, writeFile, writeTree } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import type { CorpusItem } from './entry.ts';

/** Each item as the bundle `<out>/<id>`, and for each part a dataset that `exgen check --case` takes. */
export async function writeItems(items: readonly CorpusItem[], out: string, corpus: string): Promise<void> {
  if (isInside(resolve(corpus), resolve(out)))
    throw new ExgenError('input', 'A folder inside the corpus would become a part of it. Name another for --write.');
  if (!isVacant(out))
    throw new ExgenError('input', `${displayPath(resolve(out))} is not empty. Name a new folder for --write.`);
  await publishFolder(out, (draft) => {
    for (const [part, own] of Map.groupBy(items, ({ facts }) => facts.part)) {
      for (const { facts, bundle } of own) writeTree(bundle, join(draft, facts.id));
      const cases = own.map((item) => ({ ...item.case, id: basename(item.facts.id) }));
      writeFile(join(draft, part, 'cases.json'), toJson({ id: part, cases }));
    }
  });
}
