import { z } from 'zod';
import { AffectsInput, resolveAffects, widened } from '../decisions/affects.ts';
import { pendingDecision } from '../decisions/decisions.ts';
import { refOf } from '../kernel/actor.ts';
import { filledText, line, list, Reference, Remark, text } from '../kernel/fields.ts';
import { limits } from '../kernel/limits.ts';
import { refuseField } from '../kernel/refusal.ts';
import type { Tx } from '../kernel/tx.ts';
import { refuseStrangers } from '../tenancy/principals.ts';
import type { Option, Question } from './model.ts';
import { recommendedIds } from './questions.ts';

const OPTION_IDS = 'abcde';

const OptionInput = z.strictObject({
  label: line(200),
  description: text(500).optional(),
  recommended: z.boolean().optional(),
});

export const QuestionInput = z.strictObject({
  text: filledText(limits.decisionTitle),
  context: Remark.optional().describe('Why it matters, for whoever answers.'),
  options: list(OptionInput, OPTION_IDS.length)
    .refine(({ length }) => length !== 1, 'must have two to five options, or none')
    .optional(),
  multiple: z.boolean().optional().describe('Lets several options be recommended and chosen.'),
  affects: AffectsInput.optional(),
  assignee: Reference.optional().describe('The member who should answer.'),
});
export type QuestionInput = z.output<typeof QuestionInput>;

function optionsOf({ options = [], multiple }: QuestionInput): Option[] {
  const made = options.map(({ label, description, recommended }, place) => ({
    id: OPTION_IDS.charAt(place),
    label,
    description: description ?? null,
    recommended: recommended ?? false,
  }));
  if (!multiple && recommendedIds({ options: made }).length > 1)
    refuseField('options', 'can have several recommended only with `multiple`');
  return made;
}

/** Stores a question with its pending decision. */
export function ask(tx: Tx, input: QuestionInput, from: { sessionId: string | null; nodeId: string | null }): Question {
  if (input.assignee) refuseStrangers(tx, [input.assignee], 'member');
  const options = optionsOf(input);
  const affects = widened(resolveAffects(tx, input.affects), { nodes: from.nodeId ? [from.nodeId] : [] });
  const id = tx.newId('q');
  const decision = tx.put('inactiveDecision', pendingDecision(tx, { title: input.text, affects, questionId: id }));
  tx.emit('question.asked', { questionId: id, text: input.text, options: options.map(({ label }) => label), ...from });
  return tx.put('question', {
    id,
    version: tx.version,
    kind: 'question',
    status: 'open',
    text: input.text,
    context: input.context ?? null,
    options,
    multiple: input.multiple ?? false,
    affects,
    assignee: input.assignee ?? null,
    askedBy: refOf(tx.actor),
    askedAt: tx.timestamp,
    sessionIds: from.sessionId ? [from.sessionId] : [],
    decisionId: decision.id,
    replyIds: [],
    answerId: null,
    chosenOptionIds: [],
    closedAt: null,
    audience: null,
  });
}
