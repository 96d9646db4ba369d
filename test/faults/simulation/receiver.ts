import { EventEmitter, once } from 'node:events';
import type { ReceivedCall } from '../checker/evidence.ts';
import type { Faults } from './faults.ts';
import { sleep } from './virtual-time.ts';

export const RECEIVER_URL = 'http://127.0.0.1/calls';

/** The far end of webhooks and resume calls. Its `request` has the shape of `http.request`. */
export function startReceiver(faults: Faults) {
  const calls: ReceivedCall[] = [];
  const resumes = new EventEmitter();

  async function answer(id: string, body, signal: AbortSignal): Promise<number> {
    await sleep(faults.chance.between(1, 50));
    const isSilent = faults.strikes('receiver does not answer');
    const isAccepted = !isSilent && !faults.strikes('receiver fails');
    calls.push({ id, body, isAccepted });
    if (isSilent) throw await once(signal, 'abort').then(() => signal.reason);
    if (isAccepted && body.type === 'session.resume') resumes.emit(body.data.sessionId);
    return isAccepted ? 204 : 503;
  }

  function request(_url: string, { headers, signal }) {
    const outgoing = new EventEmitter();
    function end(text: string) {
      answer(headers['webhook-id'], JSON.parse(text), signal).then(
        (statusCode) => outgoing.emit('response', { statusCode, headers: {}, destroy() {} }),
        (error) => outgoing.emit('error', error),
      );
      return outgoing;
    }
    return Object.assign(outgoing, { end });
  }

  return { calls, request, resumeOf: (sessionId: string) => once(resumes, sessionId) };
}

export type Receiver = ReturnType<typeof startReceiver>;
