export interface AdapterCheck {
  id: 'describe' | 'reply' | 'repeat' | 'usage' | 'model' | 'trace' | 'idle-recovery' | 'deadline' | 'recovery';
  /** `fail`: a study would not work, or would give wrong numbers. `warn`: it would lack something. */
  status: 'pass' | 'warn' | 'fail' | 'skip';
  message: string;
  /** What to do about it. */
  advice: string | null;
  /** The end of what the adapter logged, beside a failure. */
  log: string | null;
}

export type MakeCheck = (status: AdapterCheck['status'], message: string, advice?: string) => AdapterCheck;

const LOG_LINES = 10;
const LOG_CHARACTERS = 2000;

export function checkMaker(id: AdapterCheck['id'], log = ''): MakeCheck {
  const tail = log.trimEnd().slice(-LOG_CHARACTERS).split('\n').slice(-LOG_LINES).join('\n');
  return (status, message, advice) => ({
    id,
    status,
    message: message.trim(),
    advice: advice ?? null,
    log: (status === 'fail' && tail) || null,
  });
}
