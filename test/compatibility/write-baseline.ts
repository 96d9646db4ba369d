// `npm run compatibility:baseline` records today's contract, unless that breaks the one on record.
import { existsSync, writeFileSync } from 'node:fs';
import { breaksBetween } from './breaks.ts';
import { BASELINE, printContract, readContract, todaysContract } from './contract.ts';

const path = process.argv[2] ?? BASELINE;
const today = todaysContract();
const breaks = existsSync(path) ? breaksBetween(readContract(path), today) : [];
if (breaks.length > 0) {
  console.error(
    `${breaks.join('\n')}\n\nThese would break clients, so the baseline is unchanged. Keep the old form beside the new.`,
  );
  process.exit(1);
}
writeFileSync(path, printContract(today));
console.log(`Wrote ${path}.`);
