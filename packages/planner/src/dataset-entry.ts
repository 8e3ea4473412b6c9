import { readSource, valueAt } from '@exgen/files';
import { BenchmarkConfig, type DatasetConfig } from '@exgen/protocol';
import { withSettings } from './settings.ts';

/** The dataset as a config and `--set` name it, whatever else is wrong with that config. */
export function datasetEntryOf(config: string, settings: readonly string[] = []): DatasetConfig | undefined {
  const own = settings.filter((setting) => /^dataset[.=]/.test(setting));
  const { value } = withSettings(readSource(config), own);
  const { data } = BenchmarkConfig.shape.dataset.safeParse(valueAt(value, ['dataset']));
  return typeof data === 'string' ? { path: data } : data;
}
