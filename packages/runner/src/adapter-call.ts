import type {
  AdapterRequest,
  Call,
  DescribeRequest,
  DescribeResponse,
  Isolation,
  PlannedSystem,
  RecoverResponse,
  TryRecord,
} from '@exgen/protocol';

/** One call of an adapter. It contains no secret's value. */
export interface AdapterJob<Request = AdapterRequest> {
  system: PlannedSystem;
  request: Request;
  isolation: Isolation;
  timeout_ms?: number;
  traceparent?: string;
  /** Where the adapter is to send its spans. */
  traces_endpoint?: string;
}

interface AdapterCall extends Call<RecoverResponse> {
  /** Why the output was refused on the machine that made it, and so did not reach `output_dir`. */
  refusal?: string;
  /** Tells that machine that the call is recorded. Until then it keeps the result. */
  acknowledge?(): Promise<void>;
}

/** Settles only once the adapter is dead; or with undefined, when it was cancelled and that is not known. */
export type CallAdapter = (
  job: AdapterJob & { record: TryRecord },
  signal: AbortSignal,
) => Promise<AdapterCall | undefined>;

/** Calls adapters, here or on other machines. */
export interface AdapterExecutor {
  call: CallAdapter;
  describe(job: AdapterJob<DescribeRequest>, signal: AbortSignal): Promise<Call<DescribeResponse>>;
  /** Only of other machines: does `work` when one of them has room for the system, unless the user stops first. */
  whenFree?<T>(system: PlannedSystem, work: () => Promise<T>): Promise<T | undefined>;
}
