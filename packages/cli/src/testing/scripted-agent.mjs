// An agent for the runner's tests. It does what its task's description says.
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const {
  THROUGHLINE_URL,
  THROUGHLINE_KEY,
  THROUGHLINE_PROJECT,
  THROUGHLINE_SESSION,
  THROUGHLINE_NODE,
  THROUGHLINE_GATE,
} = process.env;
const brief = await text(process.stdin);
const post = (path, body) =>
  fetch(`${THROUGHLINE_URL}/v1/projects/${THROUGHLINE_PROJECT}/${path}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${THROUGHLINE_KEY}` },
    body: JSON.stringify(body),
  });

if (THROUGHLINE_GATE) {
  await post(`nodes/${THROUGHLINE_NODE}/verdicts`, { gate: THROUGHLINE_GATE, verdict: 'approved', summary: 'Fine.' });
} else if (brief.includes('# Answers')) {
  console.log(`Built for ${/Answer:\n\n```text\n(.*)/.exec(brief)[1]}`);
} else if (brief.includes('[ask]')) {
  await post('questions', { sessionId: THROUGHLINE_SESSION, text: 'How long is a loan?' });
} else if (brief.includes('[fail]')) {
  console.error(`\u001b[2JNo luck with ${THROUGHLINE_KEY}`);
  process.exitCode = 7;
} else console.log(`Built ${THROUGHLINE_NODE} ${process.argv.slice(2)}`);

await sleep(Number(/\[linger (\d+)\]/.exec(brief)?.[1] ?? 0));
