// `npm run bench:limits [pattern]` times the reply to every case, or to those whose names match.
import { HEAP_MB, startCappedServer } from './capped-server.ts';
import { faultIn, run } from './case.ts';
import { cases } from './cases.ts';

/** What is accepted has 5 MB to store, so it gets longer. */
const MOST_MS = { refused: 1000, accepted: 3000 };

const pattern = new RegExp(process.argv[2] ?? '');
const chosen = cases.filter(({ name }) => pattern.test(name));
const slowest = { refused: 0, accepted: 0 };
let failures = 0;
let server = await startCappedServer();

for (const each of chosen) {
  const outcome = await run(server.credentials, each).catch((error) => ({
    status: 599,
    reply: `${error} ${error.cause ?? ''}`,
    ms: 0,
  }));
  const { status, ms } = outcome;
  const fate = status < 400 ? 'accepted' : 'refused';
  const fault = faultIn(each, outcome) ?? (ms > MOST_MS[fate] ? 'too slow' : undefined);
  console.log(`${ms.toFixed().padStart(6)} ms  ${status}  ${each.name}${fault ? `  FAILED: ${fault}` : ''}`);
  slowest[fate] = Math.max(slowest[fate], Math.round(ms));
  if (fault) failures++;
  if (status === 599) {
    await server.stop();
    server = await startCappedServer();
  }
}
await server.stop();

console.log(`\n${chosen.length} cases with a heap of ${HEAP_MB} MB, of which ${failures} failed.`);
console.log(`The slowest refusal took ${slowest.refused} ms, and the slowest acceptance ${slowest.accepted} ms.`);
process.exitCode = failures > 0 || chosen.length === 0 ? 1 : 0;
