import { z } from 'zod';

/** A machine on which a stage did some of a run's work. It names no host and no user. */
export const Environment = z.object({
  stage: z.string().describe('`generate` or `evaluate`.'),
  os: z.string().describe('Such as `linux` or `darwin`.'),
  os_version: z.string().describe("The numbers of the kernel's version."),
  architecture: z.string().describe('Such as `x64` or `arm64`.'),
  bun: z.string().describe('The version of Bun.'),
  exgen: z.string().describe('The version of exgen.'),
  sandbox: z
    .string()
    .nullable()
    .describe('The bubblewrap that evaluation had available. `isolation` says if it was used.'),
});
export type Environment = z.infer<typeof Environment>;

/** An environment, and the local folders that its programs may have named. Those are kept only to be redacted. */
export interface Machine {
  environment: Environment;
  folders: string[];
}
