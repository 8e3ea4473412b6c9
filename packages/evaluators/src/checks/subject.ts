import type { BundleReading } from '@exgen/exercise';
import type { Check } from '@exgen/protocol';
import type { SuiteResult } from '@exgen/toolchains';

/** What the checks look at. Each run happens at most once, and is undefined when a part that it needs is missing. */
export interface Subject {
  bundle: BundleReading;
  solutionRun(): Promise<SuiteResult | undefined>;
  starterRun(): Promise<SuiteResult | undefined>;
}

export type CheckResult = Omit<Check, 'id'> & { metrics?: Record<string, number> };

export interface ExerciseCheck {
  id: string;
  run(subject: Subject): Promise<CheckResult>;
}
