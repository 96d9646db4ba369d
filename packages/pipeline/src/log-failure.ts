import { Refusal } from '@throughline/core';
import type { Log } from '@throughline/store';

/** For work that is tried again. A space that was too busy for it is no error, here as in the API. */
export function logFailure(log: Log, message: string, error: unknown, facts: Parameters<Log['info']>[1]): void {
  const code = error instanceof Refusal ? error.code : undefined;
  if (code === 'BUSY') log.warn('Busy', message, { ...facts, code });
  else log.error(message, error, { ...facts, code });
}
