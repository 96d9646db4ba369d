import { type OutputOf, reaches } from '@throughline/core';
import { Fold, More, Rows, Secret, Section, When } from '../parts/bits.tsx';
import { Button, Field, Form, Press, Select } from '../parts/form.tsx';
import { framed } from '../parts/frame.tsx';
import type { Page, Visit } from '../visit.ts';
import { Agents, Members, peopleActions } from './people.tsx';
import { signOut } from './sign-in.tsx';
import { addWebhook, Webhooks } from './webhooks.tsx';

interface KeysProps {
  visit: Visit;
  page: OutputOf<'list_keys'>;
  names: ReadonlyMap<string, string>;
  holders: [string, string][];
}

function Keys({ visit, page, names, holders }: KeysProps) {
  return (
    <Section title="Keys">
      <Rows of={page.items}>
        {({ id: keyId, name, prefix, principalId, lastUsedAt }) => (
          <>
            <span class="grow">
              {name}{' '}
              <span class="quiet block">
                {names.get(principalId)} · <code>{prefix}…</code> ·{' '}
                {lastUsedAt ? (
                  <>
                    used <When at={lastUsedAt} />
                  </>
                ) : (
                  'never used'
                )}
              </span>
            </span>
            <Fold title="Revoke">
              <Press visit={visit} action="revoke" look="danger" values={{ keyId }}>
                Revoke {name}
              </Press>
            </Fold>
          </>
        )}
      </Rows>
      <More visit={visit} cursor={page.nextCursor} name="keys" />
      <Fold title="Make a key" open={visit.refused('key')}>
        <Form visit={visit} name="key" class="inline">
          <Field label="What it is for" name="name" required />
          <Select label="Whose" name="principalId" options={holders} />
          <Button action="makeKey" look="primary">
            Make the key
          </Button>
        </Form>
      </Fold>
    </Section>
  );
}

export const settings: Page = {
  async draw(visit) {
    const { tenant, principal: me } = await visit.call('get_me');
    const isAdmin = reaches(me.role, 'admin');
    const [members, agents, keys, webhooks] = await Promise.all([
      visit.call('list_members', { cursor: visit.query('members') }),
      visit.call('list_agents', { cursor: visit.query('agents') }),
      visit.call('list_keys', { cursor: visit.query('keys') }),
      isAdmin && visit.call('list_webhooks', { limit: 100 }),
    ]);
    const names = new Map([...members.items, ...agents.items].map(({ id, name }) => [id, name]));
    const holders = [me, ...(isAdmin ? agents.items : [])].map(({ id, name }): [string, string] => [id, name]);
    const wantsEmail = me.kind === 'member' && me.wantsEmail;
    return framed(
      visit,
      { title: 'Settings', at: 'settings' },
      <>
        <header class="bar">
          <h1 class="grow">
            {tenant.name} <span class="quiet">{me.name}</span>
          </h1>
          <Press visit={visit} action="email" values={{ memberId: me.id, wanted: String(!wantsEmail) }}>
            Turn my email {wantsEmail ? 'off' : 'on'}
          </Press>
          <Press visit={visit} action="signOut">
            Sign out
          </Press>
        </header>
        <Members visit={visit} page={members} isAdmin={isAdmin} />
        <Agents visit={visit} page={agents} isAdmin={isAdmin} />
        <Keys visit={visit} page={keys} names={names} holders={holders} />
        {webhooks && <Webhooks visit={visit} page={webhooks} />}
      </>,
    );
  },
  actions: {
    ...peopleActions,
    addWebhook,
    signOut,
    email: (visit) =>
      visit.call('update_member', { memberId: visit.field('memberId'), wantsEmail: visit.field('wanted') === 'true' }),
    revoke: (visit) => visit.call('revoke_key', { keyId: visit.field('keyId') }),
    async makeKey(visit) {
      const { key } = await visit.call('create_key', {
        name: visit.field('name'),
        principalId: visit.field('principalId'),
      });
      visit.notice = <Secret label="This is the new key." value={key} />;
    },
  },
};
