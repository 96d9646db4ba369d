type Facts = Record<string, string | number | boolean | null | undefined>;

/** Entries hold ids, names of operations and numbers: never a key, a secret or anyone's text. */
export interface Log {
  error(message: string, error: unknown, facts?: Facts): void;
}

/** An error's message may quote what it choked on, so only its type and its place are kept. */
function describe(error: unknown): object {
  if (!(error instanceof Error)) return { name: typeof error };
  const stack = error.stack?.split('\n').filter((line) => /^ {4}at .*:\d+:\d+\)?$/.test(line));
  const message = error.constructor === Error || '$metadata' in error ? error.message : undefined;
  return { name: error.name, message, stack, cause: error.cause === undefined ? undefined : describe(error.cause) };
}

export function jsonLog(write: (line: string) => void): Log {
  return {
    error: (message, error, facts) =>
      write(
        JSON.stringify({ level: 'error', time: new Date().toISOString(), message, ...facts, error: describe(error) }),
      ),
  };
}
