import type { Tool } from '@modelcontextprotocol/server';
import { fieldsOf, mayEverCall, namesProject, type Operation, type Rights, subjects } from '@throughline/core';
import { z } from 'zod';
import { ADVICE, ONLY_ADDING } from './advice.ts';

type JsonSchema = z.core.JSONSchema.BaseSchema;

/** Limits and patterns are left to refusals, which name them: a model reads the list on every turn. */
const UNSAID = [
  'maxLength',
  'minLength',
  'maxItems',
  'minItems',
  'minimum',
  'maximum',
  'pattern',
  'additionalProperties',
  'propertyNames',
  'id',
];

/** Objects nested below these fields are described in words, or by another tool. */
const SUMMARISED = ['edits', 'question', 'policy'];

function shorten({ jsonSchema, path }: { jsonSchema: JsonSchema; path: (string | number)[] }): void {
  for (const keyword of UNSAID) delete jsonSchema[keyword];
  const [only, ...others] = jsonSchema.anyOf?.filter((each) => each.type !== 'null') ?? [];
  if (only && others.length === 0 && typeof only.type === 'string' && !only.enum) {
    Object.assign(jsonSchema, only, { type: [only.type, 'null'], anyOf: undefined });
  }
  if (SUMMARISED.includes(String(path.findLast((step) => step !== 'items'))))
    Object.assign(jsonSchema, { properties: undefined, required: undefined });
}

const InputSchema = z.custom<Tool['inputSchema']>();

function toolOf(operation: Operation): Tool {
  const { name, summary, type } = operation;
  const fields = fieldsOf(operation).extend({
    ...(namesProject(operation) && { project: z.string().optional() }),
    ...(type === 'command' && { idempotencyKey: z.string().optional() }),
  });
  const { $schema: _, ...inputSchema } = z.toJSONSchema(fields, { io: 'input', override: shorten });
  const isAdding = type === 'command' && (operation.creates || ONLY_ADDING.has(name));
  return {
    name,
    description: [summary, ADVICE[name]].filter(Boolean).join(' '),
    inputSchema: InputSchema.parse(JSON.parse(JSON.stringify(inputSchema))),
    annotations: {
      openWorldHint: false,
      ...(type === 'command' ? { destructiveHint: !isAdding } : { readOnlyHint: true }),
    },
  };
}

const catalogue = Object.entries(subjects).flatMap(([subject, operations]) =>
  operations.filter(({ allow }) => typeof allow === 'object').map((operation) => ({ subject, operation })),
);
const described = new Map<string, Tool>();

export const toolSets: readonly string[] = ['all', ...Object.keys(subjects)];

export function operationNamed(name: string): Operation | undefined {
  return catalogue.find(({ operation }) => operation.name === name)?.operation;
}

/** The default tools and those of the sets asked for, as far as this caller may call them. */
export function toolsFor(rights: Rights, sets: readonly string[]): Tool[] {
  return catalogue
    .filter(({ subject, operation }) => operation.name in ADVICE || sets.includes(subject) || sets.includes('all'))
    .filter(({ operation }) => mayEverCall(rights, operation))
    .map(({ operation }) => {
      const tool = described.get(operation.name) ?? toolOf(operation);
      described.set(operation.name, tool);
      return tool;
    });
}
