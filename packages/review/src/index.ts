export { type ExportOptions, exportReview } from './export.ts';
export { type ImportOptions, importReview, withdrawRater } from './import.ts';
export { type JudgeOptions, judgeReview } from './judge.ts';
export { printExported, printImported, printJudges, printReview } from './print.ts';
export { listRatings, reviewReport, type SampleOption } from './report.ts';
