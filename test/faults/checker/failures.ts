import type { Evidence, LoggedError } from './evidence.ts';

/** An injected fault's own words, and those with which the service gives way to one. */
const EXPECTED = /^injected|^the table kept leaving part of a batch/;

const rootOf = (error: LoggedError): LoggedError => (error.cause ? rootOf(error.cause) : error);

/** Retries hide a bug from clients, so the log is read too. */
export function* failuresOfItsOwn({ errors, unanswered }: Evidence) {
  for (const operation of unanswered) yield `${operation} failed on every try`;
  for (const { message, error } of errors) {
    if (!EXPECTED.test(rootOf(error).message ?? '')) yield `${message}: ${JSON.stringify(rootOf(error))}`;
  }
}
