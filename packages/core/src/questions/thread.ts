import { reaches, refOf } from '../kernel/actor.ts';
import { refuseAbove } from '../kernel/limits.ts';
import type { Tx } from '../kernel/tx.ts';
import type { Question, Reply } from './model.ts';

/** A thread is shown whole, so it is bounded. An answer that counts is always taken, since it ends the thread. */
const MOST_REPLIES = 50;

function addReply(
  tx: Tx,
  question: Question,
  said: Pick<Reply, 'text' | 'optionIds'>,
): { question: Question; reply: Reply } {
  const reply = tx.put('reply', {
    ...said,
    id: tx.newId('rep'),
    version: tx.version,
    questionId: question.id,
    by: refOf(tx.actor),
    at: tx.timestamp,
    counted: counts(tx),
  });
  return { reply, question: { ...question, replyIds: [...question.replyIds, reply.id] } };
}

export function counts({ actor }: Tx): boolean {
  return actor.kind === 'system' || reaches(actor.role, 'reporter');
}

/** Adds to a thread and leaves its question open. */
export function discuss(
  tx: Tx,
  open: Question,
  said: Pick<Reply, 'text' | 'optionIds'>,
): { question: Question; reply: Reply } {
  refuseAbove(open.replyIds.length + 1, MOST_REPLIES, 'replies to a question', 'Answer it, or ask a new one.');
  const { question, reply } = addReply(tx, open, said);
  tx.emit(
    'question.replied',
    { questionId: question.id, text: question.text, replyId: reply.id },
    reply.counted ? null : { only: 'people' },
  );
  return { question: tx.put('question', question), reply };
}

/** The question with its answer in the thread, not yet closed. */
export function withAnswer(tx: Tx, open: Question, said: Pick<Reply, 'text' | 'optionIds'>): Question {
  const { question, reply } = addReply(tx, open, said);
  return { ...question, answerId: reply.id, chosenOptionIds: said.optionIds };
}
