import { expect, test } from 'vitest';
import { operations } from './operations.ts';

const routed = operations.filter(({ route }) => route);

test('no two operations share a name or a route', () => {
  expect(new Set(operations.map(({ name }) => name)).size).toBe(operations.length);
  expect(new Set(routed.map(({ route }) => route.replace(/\{\w+\}/g, '{}'))).size).toBe(routed.length);
});

test('only the operations of the pipeline have no route', () => {
  expect(operations.filter(({ route, allow }) => !route !== (allow === 'system')).map(({ name }) => name)).toEqual([]);
});

test('each parameter of a route is a field, and a GET never writes', () => {
  for (const { name, route, input, type } of routed) {
    const parameters = [...route.matchAll(/\{(\w+)\}/g)].map(([, each]) => each).filter((each) => each !== 'project');
    expect(Object.keys(input.shape), name).toEqual(expect.arrayContaining(parameters));
    expect(route.startsWith('GET'), name).toBe(type !== 'command');
  }
});
