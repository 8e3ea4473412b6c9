export {
  CHECKS_3_CALIBRATION,
  isSiteFileOfVersion1,
  isSystemFileInVersion1,
  readsFieldByField,
  upgradeLedger,
  upgradeManifest,
  upgradeSummary,
} from './version-1.ts';
