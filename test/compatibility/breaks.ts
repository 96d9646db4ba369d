import type { OperationEntry } from '../../packages/api/src/openapi.ts';
import type { Contract } from './contract.ts';
import { SchemaComparison } from './schema-breaks.ts';

type Content = NonNullable<OperationEntry['requestBody']>['content'];
type Comparisons = Record<'input' | 'output', SchemaComparison>;

/** Compares each entry of `before` with the one of its name in `after`. Entries that are new break nothing. */
function eachKept<T>(
  before: Record<string, T> | undefined,
  after: Record<string, T> | undefined,
  prefix: string,
  compare: (old: T, now: T, at: string) => string[],
): string[] {
  return Object.entries(before ?? {}).flatMap(([name, old]) => {
    const [now, at] = [after?.[name], `${prefix} ${name}`.trim()];
    return now === undefined ? [`${at}: is gone`] : compare(old, now, at);
  });
}

function contentBreaks(
  schemas: SchemaComparison,
  before: Content | undefined,
  after: Content | undefined,
  at: string,
): string[] {
  return eachKept(before, after, at, (old, now) => schemas.breaks(old.schema, now.schema, at));
}

function operationBreaks({ input, output }: Comparisons, before: OperationEntry, after: OperationEntry): string[] {
  const at = before.operationId;
  const parametersOf = ({ parameters = [] }: OperationEntry) =>
    Object.fromEntries(parameters.map((each) => [`${each.in} ${each.name}`, each]));
  const requiredOf = (entry: OperationEntry) =>
    Object.entries({ ...parametersOf(entry), body: entry.requestBody, key: { required: entry.security?.length !== 0 } })
      .filter(([, part]) => part?.required)
      .map(([name]) => name);
  const newStatuses = Object.keys(after.responses).filter((status) => !(status in before.responses));
  return [
    ...(after.operationId === at ? [] : [`${at}: is now called ${after.operationId}`]),
    ...requiredOf(after)
      .filter((name) => !requiredOf(before).includes(name))
      .map((name) => `${at} ${name}: is now required`),
    ...eachKept(parametersOf(before), parametersOf(after), at, (old, now, where) =>
      input.breaks(old.schema, now.schema, where),
    ),
    ...contentBreaks(input, before.requestBody?.content, after.requestBody?.content, `${at} body`),
    ...eachKept(before.responses, after.responses, `${at} reply`, (old, now, where) =>
      contentBreaks(output, old.content, now.content, where),
    ),
    ...newStatuses.map((status) => `${at}: can now answer ${status}`),
  ];
}

/** Every way in which a client written against `before` could fail against `after`. */
export function breaksBetween(before: Contract, after: Contract): string[] {
  const input = new SchemaComparison('input', before.schemas, after.schemas);
  const output = new SchemaComparison('output', before.schemas, after.schemas);
  return [
    ...eachKept(before.paths, after.paths, '', (olds, news, path) =>
      eachKept(olds, news, path, (old, now) => operationBreaks({ input, output }, old, now)),
    ),
    // A webhook's request is ours to send, so it is output.
    ...eachKept(before.webhooks, after.webhooks, 'event', (old, now, at) =>
      contentBreaks(output, old.post.requestBody?.content, now.post.requestBody?.content, at),
    ),
    ...eachKept(before.tools, after.tools, 'tool', (old, now, at) =>
      old === 'default' && now !== old ? [`${at}: is no longer listed by default`] : [],
    ),
  ];
}
