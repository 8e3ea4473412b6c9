export { inWords, listChanges } from './amendments.ts';
export { describeLeftOut } from './benchmark-sentences.ts';
export { formatBounds } from './bounds.ts';
export { isMistake, summariseCalibration, weakVerdict } from './calibration.ts';
export {
  calibrationCaveats,
  describeCalibration,
  describeEvaluator,
  formatErrorRate,
  reportCalibration,
} from './calibration-sentences.ts';
export { type Caveat, describePrograms, listCaveats, listFlags, UNSANDBOXED } from './caveats.ts';
export { type Claim, describeTooFewCases, listClaims } from './claims.ts';
export { compareSides } from './comparison/compare.ts';
export type { CompareOptions } from './comparison/gate.ts';
export { describePair } from './comparison/sentences.ts';
export type { Side } from './comparison/side.ts';
export { fewestContrasts } from './contrasts.ts';
export { referenceCost } from './cost.ts';
export { costNotes } from './cost-sentences.ts';
export { attemptsCsvPieces, exportedRows } from './csv.ts';
export { summariseEvaluators } from './evaluators.ts';
export { describeDetectable, describeMost, type Forecast, forecast } from './forecast.ts';
export { type Combined, combineStudies } from './leaderboard/combine.ts';
export { listMetrics, type Metric } from './metrics.ts';
export { DELIVERED_OUTCOMES } from './outcome.ts';
export { attemptsWithTries } from './planned-tries.ts';
export { describeFigure, expectsMoreSpans, GAP_MEANINGS, reconcile } from './reconcile.ts';
export { departures, identityDepartures } from './registration.ts';
export { toReportCsv } from './report/csv.ts';
export { toLatex } from './report/latex.ts';
export { toMarkdown } from './report/markdown.ts';
export type { Ratings } from './report/measure-tables.ts';
export { buildReport, type Report } from './report/report.ts';
export { oneLine } from './report/table.ts';
export { countingIdentities, deriveResults, observe, type Results } from './results.ts';
export { SolverBudget } from './solver-budget.ts';
export { wholeUsage } from './solvers.ts';
export { estimateMean } from './statistics/means.ts';
export { centralMass, criticalValue } from './statistics/normal.ts';
export { mean, sum } from './statistics/rate.ts';
export {
  AWAITS_BATCH,
  awaitsTrace,
  explainTry,
  hasDelivered,
  hasHalted,
  isUnsettled,
  latestReport,
  reportedOutage,
  settleTry,
} from './tries.ts';
export { sumUsage, unjudgedLimit, usedAtLeast } from './usage.ts';
export { decidingVerdicts, effectiveVerdicts, failedCheckIds, primaryIsolation, verdictKey } from './verdicts.ts';
