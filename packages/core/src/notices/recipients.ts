import type { PublicEvent } from '../feed/event.ts';
import { type Role, reaches } from '../kernel/actor.ts';
import type { Look } from '../kernel/look.ts';
import { policyOf } from '../plan/project.ts';
import { addresseesOf, mayAnswer } from '../questions/answerers.ts';
import type { Question } from '../questions/model.ts';
import { roleOf } from '../tenancy/access.ts';
import { HUMAN_GATE, reviewersOf } from '../work/gates.ts';

/** The open question that an event calls a person to: that of a pause, a parked gate or a reminder. */
export function questionCalledTo(look: Look, { type, data }: PublicEvent): Question | undefined {
  if (type === 'session.waiting') {
    return look.getMany('question', look.get('session', String(data.sessionId))?.waitingOn ?? [])[0];
  }
  const isCall = type === 'gate.changed' || type.endsWith('.reminded');
  return isCall && typeof data.questionId === 'string' ? look.get('question', data.questionId) : undefined;
}

function membersWith(look: Look, role: Role): string[] {
  return [...look.tenant.all('member')]
    .filter((member) => !member.invitation && reaches(roleOf(look.tenant, member, look.occasion.projectId), role))
    .map(({ id }) => id);
}

/** The first of these that exists: those named, the agent's owner, the project's admins. */
function firstToTell(look: Look, named: readonly string[], agentId: string, question?: Question): string[] {
  const owner = look.tenant.get('agent', agentId)?.ownerId;
  const able = (ids: readonly string[]): string[] =>
    ids.filter((id) => mayAnswer(look, id, question ?? { audience: null }));
  return [able(named), able(owner ? [owner] : [])].find((ids) => ids.length > 0) ?? membersWith(look, 'admin');
}

/** The members to email about an event. It reads only the outline, so the stream processor can ask it. */
export function recipientsOf(look: Look, event: PublicEvent): string[] {
  const { type, data, actor } = event;
  if (type === 'tenant.requested') return ['owner'];
  if (type === 'member.invited' || type === 'member.sign_in_requested') return [String(data.memberId)];
  if (type === 'webhook.disabled') return membersWith(look, 'admin');
  if (type === 'task.blocked' || type === 'impact.detected') {
    return firstToTell(look, policyOf(look).answerers, actor.id);
  }
  if (type === 'gate.changed' && data.gate === HUMAN_GATE && data.state === 'awaiting') {
    return firstToTell(look, reviewersOf(look, HUMAN_GATE), actor.id);
  }
  const question = look.occasion.projectId === null ? undefined : questionCalledTo(look, event);
  if (!question) return [];
  return firstToTell(
    look,
    addresseesOf(look, question),
    actor.kind === 'agent' ? actor.id : question.askedBy.id,
    question,
  );
}
