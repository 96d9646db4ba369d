import { WHOLE } from '../kernel/reader.ts';
import type { Tx } from '../kernel/tx.ts';
import type { Question } from './model.ts';
import { resumeFreed } from './pausing.ts';
import { openQuestions, openQuestionsByTarget } from './questions.ts';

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

/** Nobody can edit the description of a node that is gone. */
export function withdrawContextRequests(tx: Tx, gone: ReadonlySet<string>): void {
  for (const question of tx.find(openQuestions, WHOLE)) {
    if (question.kind !== 'context' || !question.affects.nodes.every((id) => gone.has(id))) continue;
    tx.emit('question.withdrawn', { questionId: question.id, text: question.text });
    closeQuestion(tx, question, 'withdrawn');
  }
}
