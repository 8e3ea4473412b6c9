export {
  CHECKS_3_CALIBRATION,
  deriveAsVersion1,
  isSiteFileOfVersion1,
  isSystemFileInVersion1,
  readsFieldByField,
  upgradeLedger,
  upgradeManifest,
  upgradeSummary,
} from './version-1.ts';
