// Lambda's side of one instance: loads a bundle, then hands it one event at a time.
import { randomUUID } from 'node:crypto';
import { subscribe } from 'node:diagnostics_channel';
import { parentPort, workerData } from 'node:worker_threads';

const { handler } = await import(workerData.bundle);

const awsCalls = [];
subscribe('http.client.request.start', ({ request }) => {
  const target = request.getHeader('x-amz-target');
  if (target) awsCalls.push(target);
  // SES names its calls by their paths.
  else if (request.hasHeader('x-amz-date')) awsCalls.push(`${request.method} ${request.path}`);
});

parentPort.on('message', async ({ event, port }) => {
  const deadline = Date.now() + 30_000;
  const context = { awsRequestId: randomUUID(), getRemainingTimeInMillis: () => deadline - Date.now() };
  const reply = await handler(event, context);
  port.postMessage({ reply, awsCalls: awsCalls.splice(0) });
});
