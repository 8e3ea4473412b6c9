import { dirname, isAbsolute, relative, resolve } from 'node:path';
import { isStandard } from '@exgen/datasets';
import { readSource, spelledOnDisk, valueAt } from '@exgen/files';
import { BenchmarkConfig, type DatasetConfig } from '@exgen/protocol';
import { withSettings } from './settings.ts';

/** The dataset's file as a config and `--set` name it, whatever else is wrong with that config. A standard one has none. */
export function configuredDataset(config: string, settings: readonly string[] = []): DatasetConfig | undefined {
  const own = settings.filter((setting) => /^dataset[.=]/.test(setting));
  const entry = datasetEntry(withSettings(readSource(config), own).value);
  if (!entry || isStandard(entry.path)) return undefined;
  const path = spelledOnDisk(resolve(dirname(config), entry.path));
  return { ...entry, path: isAbsolute(entry.path) ? path : relative(dirname(config), path) };
}

/** The id that a config and `--set` give their study, without reading its dataset. Undefined when it is not valid. */
export function configuredId(config: string, settings: readonly string[] = []): string | undefined {
  const own = settings.filter((setting) => setting.startsWith('id='));
  return BenchmarkConfig.shape.id.safeParse(valueAt(withSettings(readSource(config), own).value, ['id'])).data;
}

export function datasetEntry(config: unknown): DatasetConfig | undefined {
  const { data } = BenchmarkConfig.shape.dataset.safeParse(valueAt(config, ['dataset']));
  return typeof data === 'string' ? { path: data } : data;
}
