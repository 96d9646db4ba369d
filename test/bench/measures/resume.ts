import assert from 'node:assert/strict';
import { type Finding, ms } from '../finding.ts';
import { startReceiver } from '../receiver.ts';
import { startSite } from '../site.ts';
import { percentile, Samples } from '../timing.ts';

const [WARM_UP_ROUNDS, ROUNDS] = [10, 100];
const MOST_MS = 100;

/** The answer follows the question at once, so it meets a stream processor that is still busy with it. */
export async function* resume(): AsyncIterable<Finding> {
  await using site = await startSite();
  using host = await startReceiver();
  const agent = await site.addAgent({ resumeUrl: host.url });
  for (const size of [1000, 10_000]) {
    const project = await site.addProject(size, { policy: { resume: 'when_answered' } });
    const samples = new Samples();
    for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      const { task, session } = await agent.post(`${project}/claims`);
      const question = await agent.post(`${project}/questions`, { sessionId: session.id, text: `${task.title}?` });
      const answer = () => site.owner.post(`${project}/questions/${question.id}/answer`, { text: 'Yes.' });
      const answered = [];
      const call = await samples.time(round < 0 ? '' : 'resume', () => {
        answered.push(answer());
        return host.nextCall();
      });
      assert.equal(call.data.sessionId, session.id);
      await Promise.all(answered);
      await agent.post(`${project}/sessions/${session.id}/complete`, { summary: 'Built as answered.' });
    }
    yield {
      what: `from sending an answer to the resume call's arrival, at ${size.toLocaleString('en-US')} tasks`,
      figure: `median ${ms(samples.median('resume'))}, p95 ${ms(percentile(samples.of('resume'), 95))}`,
      target: `median under ${MOST_MS}`,
      holds: samples.median('resume') < MOST_MS,
    };
  }
}
