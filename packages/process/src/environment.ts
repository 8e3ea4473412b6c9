/** What every adapter and process evaluator inherits, beside the names under its `env`. */
const BASE_NAMES =
  /^(PATH|HOME|USER|LOGNAME|LANG|LANGUAGE|LC_[A-Z]+|TZ|TMPDIR|TMP|TEMP|(HTTPS?|ALL|NO)_PROXY|(https?|all|no)_proxy|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(REQUESTS|CURL)_CA_BUNDLE)$/;

/** The variables that a system or an evaluator asks for. */
export interface Variables {
  env: readonly string[];
  secrets: readonly string[];
}

export function environmentFor({ env, secrets }: Variables, traceparent?: string): Record<string, string> {
  const wanted = new Set([...env, ...secrets]);
  const passed = Object.keys(process.env)
    .filter((name) => (wanted.has(name) || BASE_NAMES.test(name)) && process.env[name] !== undefined)
    .map((name) => [name, process.env[name]]);
  return { ...Object.fromEntries(passed), ...(traceparent && { TRACEPARENT: traceparent }) };
}

export function unsetVariables({ env, secrets }: Variables): string[] {
  return [...new Set([...env, ...secrets])].filter((name) => process.env[name] === undefined);
}
