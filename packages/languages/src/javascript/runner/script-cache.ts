import { setFlagsFromString } from 'node:v8';
import vm from 'node:vm';
import { ROOT } from './events.ts';

/**
 * Jest compiles every module anew for each test file, its own too, which is half of a run's time. A compiled script
 * has no state, and can run in any context. Call this before Jest is loaded.
 */
export function reuseCompiledScripts(): void {
  // What the engine optimises is lost with each test file's globals, so only code that is hot within one is worth it.
  if (process.versions.bun) Bun.unsafe.setJITPolicy(40);
  else {
    const isOld = Number.parseInt(process.versions.node, 10) < 21;
    setFlagsFromString(isOld ? '--interrupt-budget=3000000' : '--invocation-count-for-turbofan=60000');
    setFlagsFromString('--no-flush-bytecode');
  }
  const { Script, compileFunction } = vm;
  const scripts = new Map<string | undefined, { code: string; script: vm.Script }>();
  const compile = (code: string, filename: string | undefined): vm.Script => {
    const known = scripts.get(filename);
    if (known?.code === code) return known.script;
    const script = new Script(code, { filename });
    scripts.set(filename, { code, script });
    return script;
  };
  // A dynamic import is bound to one test file's modules.
  const mayImport = (code: string): boolean => vm.SyntheticModule !== undefined && /\bimport\(/.test(code);
  const wrapped = new Map<string | undefined, { body: string; head: string; code: string }>();

  vm.compileFunction = (body, parameters = [], options = {}) => {
    const { filename, parsingContext } = options;
    if (!parsingContext || body.startsWith('#!') || mayImport(body)) return compileFunction(body, parameters, options);
    const head = `(function (${parameters}) {`;
    const known = wrapped.get(filename);
    const code = known?.body === body && known.head === head ? known.code : `${head}${body}\n})`;
    wrapped.set(filename, { body, head, code });
    return compile(code, filename).runInContext(parsingContext);
  };
  // As Jest did before version 30.
  vm.Script = new Proxy(Script, {
    construct: (_, [code, options], type) =>
      options?.importModuleDynamically && !mayImport(code)
        ? compile(code, options.filename)
        : Reflect.construct(Script, [code, options], type),
  });
}

/** Jest also reads every module anew. Those of packages cannot change. Tests get Node's own `fs`, and not this one. */
export function reusePackageFiles(jestFs: Record<string, (path: unknown, options?: unknown) => unknown>): void {
  for (const name of ['readFileSync', 'statSync']) {
    const [read, known] = [jestFs[name], new Map<string, unknown>()];
    jestFs[name] = (path, options) => {
      const isFixed = typeof path === 'string' && path.includes('/node_modules/') && !path.startsWith(ROOT);
      if (!isFixed || typeof options === 'object') return read?.(path, options);
      const key = `${options} ${path}`;
      if (!known.has(key)) known.set(key, decodedOnce(read?.(path, options)));
      return known.get(key);
    };
  }
}

/** One string is compared with itself at once, and with an equal one only letter by letter. */
function decodedOnce(content: unknown): unknown {
  if (!Buffer.isBuffer(content)) return content;
  const [decode, texts] = [content.toString.bind(content), new Map<string, string>()];
  content.toString = (...how) => {
    if (!texts.has(`${how}`)) texts.set(`${how}`, decode(...how));
    return texts.get(`${how}`) as string;
  };
  return content;
}
