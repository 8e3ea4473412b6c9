// Usage: FILE OUT [LIMIT]. Writes the rows of a Parquet file as JSON lines, with one group of rows in memory at a time.
import { openSync, writeFileSync } from 'node:fs';
import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';

const [path = '', target = '', limit = 'Infinity'] = process.argv.slice(2);
const { rawJSON } = JSON as unknown as { rawJSON(text: string): unknown };

try {
  const [file, out] = [await asyncBufferFromFile(path), openSync(target, 'w', 0o600)];
  const metadata = await parquetMetadataAsync(file);
  let rowStart = 0;
  for (const { num_rows } of metadata.row_groups) {
    const rowEnd = Math.min(rowStart + Number(num_rows), Number(limit));
    if (rowEnd <= rowStart) continue;
    for (const row of await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd })) {
      const line = JSON.stringify(row, (_, value) =>
        typeof value === 'bigint' ? rawJSON(`${value}`) : (value ?? null),
      );
      writeFileSync(out, `${line}\n`);
    }
    rowStart = rowEnd;
    Bun.gc(true);
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
