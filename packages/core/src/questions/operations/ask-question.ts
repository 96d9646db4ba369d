import { z } from 'zod';
import { Reference } from '../../kernel/fields.ts';
import { command } from '../../kernel/operation.ts';
import { refuseField } from '../../kernel/refusal.ts';
import type { Tx } from '../../kernel/tx.ts';
import { distinct } from '../../kernel/values.ts';
import type { Session } from '../../work/model.ts';
import { renew, requireOwnSession } from '../../work/sessions.ts';
import { ask, QuestionInput } from '../asking.ts';
import type { Question } from '../model.ts';
import { assume, assumptionOf, pauseOn } from '../pausing.ts';
import { presentQuestion, QuestionView } from '../question-view.ts';

function involve(tx: Tx, asker: Session, question: Question, isBlocking: boolean): void {
  const session = { ...asker, questionIds: distinct([...asker.questionIds, question.id]) };
  if (isBlocking) {
    pauseOn(tx, session, question);
    return;
  }
  const assumption =
    assumptionOf(question) ?? refuseField('options', 'must have a recommended one to assume, with `blocking: false`');
  tx.put('session', assume(tx, session, [assumption]));
}

export const askQuestion = command({
  name: 'ask_question',
  summary: 'Ask a person instead of guessing. In a session it pauses the session, unless `blocking` is false.',
  route: 'POST /v1/projects/{project}/questions',
  allow: { role: 'developer' },
  creates: true,
  input: QuestionInput.extend({
    sessionId: Reference.optional(),
    blocking: z.boolean().optional().describe('With false the session goes on, assuming the recommended option.'),
  }),
  output: QuestionView,
  rule(tx, { sessionId, blocking = true, ...input }) {
    const session = sessionId === undefined ? null : renew(tx, requireOwnSession(tx, sessionId));
    const question = ask(tx, input, { sessionId: session?.id ?? null, nodeId: session?.nodeId ?? null });
    if (session) involve(tx, session, question, blocking);
    return presentQuestion(tx, question);
  },
});
