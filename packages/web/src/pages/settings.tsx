import { reaches } from '@throughline/core';
import { Press } from '../parts/form.tsx';
import { framed } from '../parts/frame.tsx';
import type { Page } from '../visit.ts';
import { Keys, keyActions } from './keys.tsx';
import { Agents, Members, peopleActions } from './people.tsx';
import { signOut } from './sign-in.tsx';
import { addWebhook, Webhooks } from './webhooks.tsx';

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
    ...keyActions,
    addWebhook,
    signOut,
    email: (visit) =>
      visit.call('update_member', { memberId: visit.field('memberId'), wantsEmail: visit.field('wanted') === 'true' }),
  },
};
