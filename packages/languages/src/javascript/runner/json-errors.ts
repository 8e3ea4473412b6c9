/** Makes Bun's `JSON.parse` word its errors as Node's does, short of the position. Tests often quote them. */
export function wordJsonErrorsAsNode({ JSON: json }: typeof globalThis): void {
  json.parse = new Proxy(json.parse, {
    apply(parse, self, values) {
      try {
        return Reflect.apply(parse, self, values);
      } catch (error) {
        const [, cause] = /^JSON Parse error: (.*)/s.exec(Object(error).message) ?? [];
        if (cause) (error as Error).message = reword(cause, `${values[0]}`);
        throw error;
      }
    },
  });
}

function reword(cause: string, text: string): string {
  if (cause === 'Unexpected EOF') return 'Unexpected end of JSON input';
  if (/^(Expected '}'|Property name must be)/.test(cause)) return "Expected property name or '}' in JSON";
  if (/^(Expected|Unterminated)/.test(cause)) return `${cause} in JSON`;
  if (cause.startsWith('Unable to parse')) return 'Unexpected non-whitespace character after JSON';
  const token = /["'](.)/.exec(cause)?.[1] ?? text.trim().at(-1);
  return `Unexpected token '${token}', "${text}" is not valid JSON`;
}
