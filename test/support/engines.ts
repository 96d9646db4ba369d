import { afterAll, beforeAll } from 'vitest';
import { type Engines, startEngines } from '../../packages/local/src/engines/start-engines.ts';

/**
 * Runs the engines in memory for the tests of one file. The result is filled in before the first test,
 * so read its fields inside a test or a later hook.
 *
 * @example
 * const engines = useEngines();
 * test('...', () => new DynamoDBClient(engines.dynamo).send(new ScanCommand({ TableName: engines.table })));
 */
export function useEngines(): Engines {
  const engines = {} as Engines;
  beforeAll(async () => {
    Object.assign(engines, await startEngines());
  });
  afterAll(() => engines.stop?.());
  return engines;
}
