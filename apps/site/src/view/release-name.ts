import { join } from 'node:path';
import { digestFile, toFileName } from '@exgen/files';
import { digestHex, type ReleaseManifest } from '@exgen/protocol';
import { RELEASE_FILES } from '@exgen/release';

/** The folder into which a release unpacks. Two releases of one run get two. */
export function releaseName({ folder, manifest }: { folder: string; manifest: ReleaseManifest }): string {
  return `${toFileName(manifest.run)}-${digestHex(digestFile(join(folder, RELEASE_FILES.sums))).slice(0, 8)}`;
}
