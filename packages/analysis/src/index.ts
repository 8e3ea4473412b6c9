export { isMistake, summariseCalibration, weakVerdict } from './calibration.ts';
export {
  calibrationCaveats,
  describeCalibration,
  describeEvaluator,
  formatErrorRate,
  reportCalibration,
} from './calibration-sentences.ts';
export { attemptsCsv } from './csv.ts';
export { countingIdentities, deriveResults, type Observations, observe, type Results } from './results.ts';
export { type Caveat, caveatsOf, describeContrast, scoreTable, UNSANDBOXED } from './sentences.ts';
export { explainTry, hasDelivered, hasHalted, isUnsettled, settleTry } from './tries.ts';
export { sumUsage, unjudgedLimit, usedAtLeast } from './usage.ts';
export { standingVerdicts, verdictKey } from './verdicts.ts';
