export { CHECKS_3_CALIBRATION, upgradeLedger, upgradeManifest } from './version-1.ts';
