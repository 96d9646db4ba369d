import { z } from 'zod';
import type { PublicEvent } from '../feed/event.ts';
import type { Look } from '../kernel/look.ts';
import { DAY_SECONDS } from '../kernel/time.ts';
import { counted } from '../kernel/values.ts';
import { paths } from '../paths.ts';
import { projectOf } from '../plan/project.ts';
import { mayAnswer } from '../questions/answerers.ts';
import type { Question } from '../questions/model.ts';
import type { Member } from '../tenancy/model.ts';
import { issuePass } from '../tenancy/passes.ts';
import { signInLink } from '../tenancy/signing-in.ts';
import { tenantOf } from '../tenancy/tenants.ts';
import { derivedToken } from '../tenancy/tokens.ts';
import { questionCalledTo } from './recipients.ts';

const LONGEST_LINE = 140;
const CARD_SECONDS = 7 * DAY_SECONDS;

export const Letter = z.object({ to: z.string(), subject: z.string(), text: z.string() });
export type Letter = z.output<typeof Letter>;

type Content = [subject: string, ...paragraphs: string[]];

/** Every line of a user's text is marked as theirs, so that none can pass for our words or our link. */
function quote(text: unknown): string {
  return String(text).replace(/^/gm, '> ');
}

function oneLine(text: string): string {
  const characters = [...text.replace(/[\s\p{Cc}]+/gu, ' ')];
  return characters.length > LONGEST_LINE ? `${characters.slice(0, LONGEST_LINE - 1).join('')}…` : characters.join('');
}

function aboutQuestion(look: Look, { type }: PublicEvent, question: Question, reader: Member): Content {
  const { id: projectId, slug: project } = projectOf(look);
  const wish = { question: 'an answer', context: 'a better description', approval: 'your approval' }[question.kind];
  const options = question.options.map(
    ({ label, description, recommended }) =>
      `- ${label}${recommended ? ' (recommended)' : ''}${description ? `: ${description}` : ''}`,
  );
  const pass = issuePass(
    look,
    { memberId: reader.id, keyId: null, card: { project, projectId, questionId: question.id } },
    CARD_SECONDS,
  );
  return [
    `${type.endsWith('.reminded') ? 'Still open: ' : ''}${question.text}`,
    `${oneLine(question.askedBy.name)} is waiting for ${wish}:`,
    ...[question.text, question.context, options.join('\n')].filter(Boolean).map(quote),
    `Answer here. The link is yours alone, for this question, for seven days:\n${look.environment.publicUrl + paths.card(pass)}`,
  ];
}

/** Null if what it would say is no longer so. */
function aboutProject(look: Look, event: PublicEvent, reader: Member): Content | null {
  const { type, data, url } = event;
  const question = questionCalledTo(look, event);
  if (question) return mayAnswer(look, reader.id, question) ? aboutQuestion(look, event, question, reader) : null;
  const task = look.get('node', String(data.nodeId));
  if (type === 'task.blocked' && task?.status === 'blocked') {
    return [
      `Blocked: ${task.title}`,
      `${task.id} is blocked until a person unblocks it:`,
      quote(task.title),
      quote(data.reason),
      url,
    ];
  }
  if (type === 'gate.changed' && data.state === 'awaiting' && task && task.gate?.name === data.gate) {
    return [
      `To review: ${task.title}`,
      `${task.id} was handed in, and waits for your verdict:`,
      quote(task.title),
      url,
    ];
  }
  if (type !== 'impact.detected') return null;
  const tasks = counted(Number(data.count), 'task');
  return [
    `Stale work: ${tasks}`,
    `A decision, a requirement or an assumption has changed under ${tasks}. Reopen or dismiss each:`,
    url,
  ];
}

function invitation(look: Look, { actor }: PublicEvent, { invitation: pending, role }: Member): Content {
  const invites = `${oneLine(actor.name)} invited you to ${oneLine(tenantOf(look).name)} on Throughline, with the role ${role}.`;
  // Whoever invites also gets the token, so the address's owner must hear if it was used before this was sent.
  const next = pending
    ? `The link works once, for seven days:\n${look.environment.publicUrl + paths.link(derivedToken(look, 'inv', pending.seed))}`
    : 'The invitation has already been accepted. If that was not you, tell them.';
  return ['Your invitation to Throughline', invites, next];
}

function signIn(look: Look, _: PublicEvent, reader: Member): Content | null {
  const offer = look.get('signIn', reader.id);
  if (!offer || offer.keyId !== null || look.hasPassed(offer.expiresAt)) return null;
  return [
    `Sign in to ${tenantOf(look).name}`,
    `This link works once, for 15 minutes:\n${signInLink(look, offer)}`,
    'If you did not ask for it, do nothing.',
  ];
}

function notice(look: Look, event: PublicEvent, reader: Member): Content | null {
  if (!reader.wantsEmail) return null;
  if (event.type === 'webhook.disabled') {
    const { webhookId, reason } = event.data;
    return [
      'A webhook was disabled',
      `The webhook ${webhookId} was disabled: ${reason}.`,
      `Mend its receiver, and turn it on again:\n${event.url}`,
    ];
  }
  const content = mayAnswer(look, reader.id, { audience: null }) ? aboutProject(look, event, reader) : null;
  if (!content) return null;
  const [subject, ...paragraphs] = content;
  return [`[${projectOf(look).slug}] ${subject}`, ...paragraphs];
}

/** Anyone can ask for this to be sent anywhere, so it has none of their words. */
function signUpLetter(look: Look): Letter | null {
  const [request] = look.all('signUp');
  if (!request) return null;
  const link = look.environment.publicUrl + paths.link(derivedToken(look, 'new', request.id));
  const text = `Someone asked for a Throughline tenant with this address. If it was you, follow this link within a day:\n${link}\n\nIf not, do nothing.\n`;
  return { to: request.owner.email, subject: 'Confirm your Throughline sign-up', text };
}

/** Written at the moment of sending, so that its token is stored nowhere and its news is still true. */
export function letterFor(look: Look, event: PublicEvent, memberId: string): Letter | null {
  if (event.type === 'tenant.requested') return signUpLetter(look);
  const reader = look.tenant.get('member', memberId);
  const write = { 'member.invited': invitation, 'member.sign_in_requested': signIn }[event.type] ?? notice;
  const content = reader && write(look, event, reader);
  if (!reader || !content) return null;
  const [subject, ...paragraphs] = content;
  return { to: reader.email, subject: oneLine(subject), text: `${paragraphs.join('\n\n')}\n` };
}
