import { z } from 'zod';

type Schema = z.core.JSONSchema.JSONSchema;

export interface Field {
  /** Such as `checks[].findings[].line`. A `*` stands for any key. */
  path: string;
  /** Those of JSON Schema. */
  types: string[];
  /** The only ones that it can have; empty when it is open. */
  values: unknown[];
  required: boolean;
  description: string | undefined;
}

/** Every field of a schema, each before those within it. */
export function listFields(schema: z.ZodType): Field[] {
  return within(z.toJSONSchema(schema, { io: 'input' }), '');
}

function within(schema: Schema, path: string): Field[] {
  const prefix = path && `${path}.`;
  return alternatives(schema).flatMap(({ properties = {}, required = [], items, additionalProperties }) => [
    ...Object.entries(properties).flatMap(([name, inner]) =>
      isSchema(inner) ? [describe(inner, prefix + name, required.includes(name)), ...within(inner, prefix + name)] : [],
    ),
    ...(isSchema(items) ? within(items, `${path}[]`) : []),
    ...(isSchema(additionalProperties) ? within(additionalProperties, `${prefix}*`) : []),
  ]);
}

function describe(schema: Schema, path: string, required: boolean): Field {
  const forms = alternatives(schema);
  const allowedValues = (form: Schema): unknown[] =>
    form.enum ?? (form.const !== undefined ? [form.const] : isSchema(form.items) ? allowedValues(form.items) : []);
  return {
    path,
    types: [...new Set(forms.flatMap(({ type }) => type ?? []))],
    values: forms.flatMap(allowedValues),
    required,
    description: [schema, ...forms].find(({ description }) => description)?.description,
  };
}

function alternatives(schema: Schema): Schema[] {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(alternatives) ?? [schema];
}

function isSchema(value: unknown): value is Schema {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
