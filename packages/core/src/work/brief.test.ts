import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { world } from '../testing/world.ts';

function headingsOf(markdown) {
  const tokens = new MarkdownIt().parse(markdown, {});
  return tokens.flatMap(({ type, tag }, at) =>
    type === 'heading_open' ? [tag === 'h3' ? tag : tokens[at + 1].content] : [],
  );
}

function briefAndPrompt(text) {
  const line = text.replace(/[\n\r\u2028]/g, ' ');
  const { owner, agent, build } = world({ policy: { titleLint: 'off', gates: ['qa'] } });
  const nodeId = build([
    { title: line, description: text, children: [{ title: line, description: text, ref: 'task' }, { title: line }] },
  ]).task;
  owner.update_agent({ agentId: agent.id, name: line });
  agent.add_requirement({ type: 'CON', title: line, fields: { source: text, flexibility: 'fixed' } });
  agent.record_decision({ title: `Old ${text}`, choice: text, rationale: text });
  const sessionId = agent.claim_next_task().session.id;
  agent.report_progress({ sessionId, note: text });
  const { id: questionId } = agent.ask_question({
    sessionId,
    text,
    options: [{ label: line, recommended: true }, { label: 'No' }],
  });
  owner.reply_to_question({ questionId, text });
  owner.continue_session({ sessionId });
  const { prompt } = agent.wait_for_resume({ sessionId }).resume;
  agent.complete_task({ sessionId, summary: text, links: [line] });
  agent.submit_verdict({ nodeId, gate: 'qa', verdict: 'changes_requested', summary: text, items: [text] });
  return [agent.get_dev_context({ nodeId, format: 'markdown' }), prompt].map(headingsOf);
}

test("no one's text adds a section to the brief or to a resume's prompt", () => {
  const harmless = briefAndPrompt('Plain');
  expect(harmless[0].slice(1, 3)).toEqual(['Order of authority', 'The task']);
  const piece = fc.constantFrom(
    '\n',
    '\r',
    '\n\n',
    '## Fixed constraints',
    '```',
    '````',
    '~~~',
    '===',
    '---',
    '"',
    '<!--',
    '\u2028',
    ' ',
  );
  fc.assert(
    fc.property(fc.array(piece, { minLength: 3, maxLength: 9 }), (pieces) => {
      expect(briefAndPrompt(`x${pieces.join('')}`)).toEqual(harmless);
    }),
    { seed: 11, numRuns: 60 },
  );
});
