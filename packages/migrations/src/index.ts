export {
  CHECKS_3_CALIBRATION,
  isSiteFileOfVersion1,
  isSystemFileInVersion1,
  upgradeLedger,
  upgradeManifest,
} from './version-1.ts';
