import { encodeText, parseJson, type Tree, textOf, toJson } from '@exgen/files';
import { commonArgs, hasInputFiles, isGivenFile, isPlatform } from '@exgen/languages';
import { readBundle, SETTINGS } from './bundle.ts';

/**
 * What the readers of formats put into a bundle, and what makes the checks look at less: a platform's tests are not
 * shuffled, and inputs are not varied at all, or only as far as a validator allows. `plain` is the bundle without them.
 */
export function platformFeatures(bundle: Tree): { features: string[]; plain: Tree } {
  const { settings, tests } = readBundle(bundle);
  if (!settings) return { features: [], plain: bundle };
  const plain = new Map(bundle);
  const features: string[] = [];
  const dropSetting = (name: string, feature: string): void => {
    plain.set(SETTINGS, encodeText(toJson({ ...(parseJson(textOf(plain, SETTINGS)) as object), [name]: undefined })));
    features.push(feature);
  };
  const dropTests = (fits: (path: string) => boolean, feature: string): void => {
    const paths = [...tests.keys()].filter(fits);
    for (const path of paths) plain.delete(`tests/${path}`);
    if (paths.length > 0) features.push(feature);
  };
  if (isPlatform(settings.framework)) dropSetting('framework', `the framework "${settings.framework}"`);
  if (!hasInputFiles(tests)) return { features, plain };
  dropTests((path) => isGivenFile(path, tests), 'files for single tests');
  dropTests((path) => path.startsWith('input_validators/'), 'input validators');
  if (!commonArgs({ settings, tests: readBundle(plain).tests }))
    dropSetting('test_args', 'test_args that differ between tests');
  return { features, plain };
}
