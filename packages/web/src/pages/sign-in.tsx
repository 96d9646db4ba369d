import { cookieByKey, cookieByLink, paths, requestSignIn } from '@throughline/core';
import { execute, membersAt, tenantSpace } from '@throughline/store';
import { forget, remember } from '../cookie.ts';
import { Alert, Fold } from '../parts/bits.tsx';
import { Button, Field, Form, Press } from '../parts/form.tsx';
import { Bare } from '../parts/frame.tsx';
import { GoTo, type Page, type Visit } from '../visit.ts';

async function enterWithKey(visit: Visit, key: string | null | undefined): Promise<GoTo> {
  visit.caller = { key: key?.trim() };
  remember(visit, (await visit.run(cookieByKey, {})).pass);
  const next = visit.query('next');
  return new GoTo(next && /^\/app(\/[\w.:%-]+)*$/.test(next) ? next : paths.inbox);
}

export async function signOut(visit: Visit): Promise<GoTo> {
  forget(visit);
  return new GoTo(paths.signIn);
}

export const signIn: Page = {
  draw: async (visit) => (
    <Bare title="Sign in">
      <h1>Sign in</h1>
      <Alert problem={visit.problem} />
      {visit.notice}
      <Form visit={visit} name="email">
        <Field label="Email" name="email" type="email" required />
        <Button action="email" look="primary">
          Email me a link
        </Button>
      </Form>
      <Fold title="Use a key instead" open={visit.refused('key')}>
        <Form visit={visit} name="key">
          <Field label="Your API key" name="key" type="password" required />
          <Button action="key">Sign in</Button>
        </Form>
      </Fold>
    </Bare>
  ),
  actions: {
    key: (visit) => enterWithKey(visit, visit.field('key')),
    async email(visit) {
      for await (const { tenantId, memberId } of membersAt(visit.instance, visit.field('email') ?? '')) {
        await execute(visit.instance, requestSignIn, {
          caller: { system: tenantSpace(tenantId) },
          input: { memberId },
        });
      }
      // The same words either way, so that this tells nobody who is a member.
      visit.notice = (
        <p class="notice" role="status">
          If that address is a member's, a link is on its way. It works for 15 minutes.
        </p>
      );
    },
  },
};

const PURPOSES = new Map([
  ['inv', 'Accept the invitation'],
  ['new', 'Create your tenant'],
]);

/** Opening a link changes nothing, since mail scanners open them too. The button uses it up. */
export const link: Page = {
  async draw(visit) {
    const purpose = PURPOSES.get(visit.param('token').split('_')[0] ?? '') ?? 'Sign in';
    return (
      <Bare title={purpose}>
        <h1>{purpose}</h1>
        <Alert problem={visit.problem} />
        {visit.problem ? (
          <a href={paths.signIn}>Sign in another way</a>
        ) : (
          <Press visit={visit} action="enter" look="primary">
            {purpose}
          </Press>
        )}
      </Bare>
    );
  },
  actions: {
    async enter(visit) {
      const token = visit.param('token');
      if (token.startsWith('inv_')) return enterWithKey(visit, (await visit.call('accept_invitation', { token })).key);
      if (token.startsWith('new_')) return enterWithKey(visit, (await visit.call('confirm_sign_up', { token })).key);
      remember(visit, (await visit.run(cookieByLink, { token })).pass);
      return new GoTo(paths.inbox);
    },
  },
};
