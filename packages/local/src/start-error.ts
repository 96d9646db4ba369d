/** A failure to start that the user can mend. Its message names the cause and the way out, and needs no stack. */
export class StartError extends Error {
  override readonly name = 'StartError';
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof Error && 'code' in error && error.code === code;
}
