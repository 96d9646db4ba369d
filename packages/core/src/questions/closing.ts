import type { Tx } from '../kernel/tx.ts';
import type { Question } from './model.ts';
import { resumeFreed } from './pausing.ts';
import { openQuestionsByTarget } from './questions.ts';

/** The one way in which a question closes, so that whatever waits on it always hears. */
export function closeQuestion(tx: Tx, question: Question, status: Exclude<Question['status'], 'open'>): Question {
  tx.delete('question', question.id);
  const closed = tx.put('closedQuestion', { ...question, status, closedAt: tx.timestamp });
  resumeFreed(tx, question.id);
  return closed;
}

/** A request for context is answered by an edit of the description. */
export function closeContextRequests(tx: Tx, nodeId: string): void {
  for (const question of tx.find(openQuestionsByTarget, nodeId).filter(({ kind }) => kind === 'context')) {
    tx.emit('question.answered', { questionId: question.id, text: question.text, decisionId: null });
    closeQuestion(tx, question, 'answered');
  }
}
