/** Whether an environment variable such as `EXGEN_OFFLINE` says yes. */
export function isSwitchedOn(variable: string): boolean {
  return !['', '0', 'false'].includes(process.env[variable] ?? '');
}
