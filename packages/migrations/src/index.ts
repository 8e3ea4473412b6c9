export { upgradeLedger, upgradeManifest } from './version-1.ts';
