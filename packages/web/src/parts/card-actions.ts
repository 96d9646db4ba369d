import type { Action, Visit } from '../visit.ts';

function onQuestion(
  name: 'answer_question' | 'reply_to_question' | 'dismiss_question' | 'reopen_question',
  fields: (visit: Visit) => object,
): Action {
  return (visit) =>
    visit.call(name, { questionId: visit.field('questionId'), ...fields(visit) }, visit.field('project'));
}

export const answering: Record<string, Action> = {
  answer: onQuestion('answer_question', (visit) => ({ optionIds: visit.fields('option'), text: visit.field('text') })),
  reject: onQuestion('answer_question', (visit) => ({ rejectOptions: true, text: visit.field('text') })),
};

export const cardActions: Record<string, Action> = {
  ...answering,
  reply: onQuestion('reply_to_question', (visit) => ({ text: visit.field('text') })),
  dismiss: onQuestion('dismiss_question', (visit) => ({ reason: visit.field('text') })),
  reopen: onQuestion('reopen_question', () => ({})),
  async continue(visit) {
    for (const sessionId of visit.field('sessionIds')?.split(' ') ?? []) {
      await visit.call('continue_session', { sessionId }, visit.field('project'));
    }
  },
};
