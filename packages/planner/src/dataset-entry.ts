import { dirname, isAbsolute, relative, resolve } from 'node:path';
import { readSource, spelledOnDisk, valueAt } from '@exgen/files';
import { BenchmarkConfig, type DatasetConfig } from '@exgen/protocol';
import { withSettings } from './settings.ts';

/** The dataset as a config and `--set` name it, whatever else is wrong with that config. */
export function configuredDataset(config: string, settings: readonly string[] = []): DatasetConfig | undefined {
  const own = settings.filter((setting) => /^dataset[.=]/.test(setting));
  const entry = datasetEntry(withSettings(readSource(config), own).value);
  if (!entry) return undefined;
  const path = spelledOnDisk(resolve(dirname(config), entry.path));
  return { ...entry, path: isAbsolute(entry.path) ? path : relative(dirname(config), path) };
}

export function datasetEntry(config: unknown): DatasetConfig | undefined {
  const { data } = BenchmarkConfig.shape.dataset.safeParse(valueAt(config, ['dataset']));
  return typeof data === 'string' ? { path: data } : data;
}
