import { reaches } from '../kernel/actor.ts';
import { maySee } from '../kernel/audience.ts';
import type { Look } from '../kernel/look.ts';
import { policyOf } from '../plan/project.ts';
import { actorOf } from '../tenancy/access.ts';
import type { Question } from './model.ts';

/** Whether this member, as things stand, sees the question and counts. */
export function mayAnswer(look: Look, memberId: string, { audience }: Pick<Question, 'audience'>): boolean {
  const principal = look.tenant.get('member', memberId);
  const actor = principal && actorOf(look.tenant, { principal, keyId: null }, look.occasion.projectId);
  return actor !== undefined && reaches(actor.role, 'reporter') && maySee(actor, audience);
}

/** Those to whom a question is addressed: its assignee or else the project's answerers, as far as they can still answer. */
export function addresseesOf(look: Look, question: Question): string[] {
  const isAble = (id: string): boolean => mayAnswer(look, id, question) && !look.tenant.get('member', id)?.invitation;
  return question.assignee && isAble(question.assignee) ? [question.assignee] : policyOf(look).answerers.filter(isAble);
}

/** A question that is addressed to nobody waits for anyone who can answer it. */
export function waitsFor(look: Look, memberId: string, question: Question): boolean {
  const addressees = addresseesOf(look, question);
  return addressees.length > 0 ? addressees.includes(memberId) : mayAnswer(look, memberId, question);
}
