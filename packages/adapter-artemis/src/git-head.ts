const LARGEST_BYTES = 2 ** 20;

/** The commit at which a zipped repository stands. No git runs, since the repository is not trusted. */
export async function headCommit(zip: Uint8Array): Promise<string | undefined> {
  const { unzipSync } = await import('fflate');
  const read = (path: string): string => {
    const files = unzipSync(zip, {
      filter: (file) => file.name === path && file.originalSize <= LARGEST_BYTES,
    });
    return Buffer.from(files[path] ?? []).toString();
  };
  const head = read('.git/HEAD').trim();
  const ref = /^ref: (\S+)$/.exec(head)?.[1];
  const packed = (): string | undefined =>
    read('.git/packed-refs')
      .split('\n')
      .map((line) => line.trim().split(' '))
      .find(([, name]) => name === ref)?.[0];
  const commit = ref ? read(`.git/${ref}`).trim() || packed() : head;
  return commit && /^[0-9a-f]{40,64}$/.test(commit) ? commit : undefined;
}
