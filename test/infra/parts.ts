import { expect } from 'vitest';

export function only(resources) {
  expect(resources).toHaveLength(1);
  return resources[0];
}

/** Finds an evaluated stack's resources by the names that infra/ gives them. */
export function partsOf(stack) {
  const table = () => only(stack.all('table:Table'));
  const gateway = () => only(stack.all('api:Api'));
  const queue = (name) => only(stack.all('queue:Queue').filter(({ id }) => id === `${name}Queue`));
  const lambda = (name) =>
    only(stack.all('function:Function').filter(({ handler }) => handler === `packages/functions/src/${name}.handler`));
  const trigger = (name) =>
    only(stack.all('eventSourceMapping:EventSourceMapping').filter((each) => each.functionName === lambda(name).arn));
  const role = (arn) => only(stack.all('role:Role').filter((each) => each.arn === arn));
  return { table, gateway, queue, lambda, trigger, role };
}
