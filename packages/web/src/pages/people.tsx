import { type OutputOf, paths } from '@throughline/core';
import { Fold, More, Rows, Secret, Section, Status } from '../parts/bits.tsx';
import { Button, Field, Form, Press, Select, Tick } from '../parts/form.tsx';
import type { Action, Visit } from '../visit.ts';

const ROLES = ['guest', 'reporter', 'developer', 'admin', 'owner'];

export function Members({ visit, page, isAdmin }: { visit: Visit; page: OutputOf<'list_members'>; isAdmin: boolean }) {
  return (
    <Section title="Members">
      <Rows of={page.items}>
        {({ id: memberId, name, email, role, status }) => (
          <>
            <span class="grow">
              {name} <span class="quiet">{email}</span>
            </span>
            {status === 'invited' && <Status of={status} />}
            <span class="tag">{role}</span>
            {isAdmin && (
              <Fold title="Change" open={visit.refused(memberId)}>
                <Form visit={visit} name={memberId} class="inline" values={{ memberId }}>
                  <Select label="Role" name="role" value={role} options={ROLES} />
                  <Button action="role">Save</Button>
                  <Button action="remove" look="danger">
                    Remove
                  </Button>
                </Form>
              </Fold>
            )}
          </>
        )}
      </Rows>
      <More visit={visit} cursor={page.nextCursor} name="members" />
      {isAdmin && (
        <Fold title="Invite someone" open={visit.refused('invite')}>
          <Form visit={visit} name="invite" class="inline">
            <Field label="Name" name="name" required />
            <Field label="Email" name="email" type="email" required />
            <Select label="Role" name="role" value="developer" options={ROLES} />
            <Button action="invite" look="primary">
              Invite
            </Button>
          </Form>
        </Fold>
      )}
    </Section>
  );
}

export function Agents({ visit, page, isAdmin }: { visit: Visit; page: OutputOf<'list_agents'>; isAdmin: boolean }) {
  return (
    <Section title="Agents">
      <Rows of={page.items}>
        {({ id: agentId, name, role, canRelay, resumeUrl }) => (
          <>
            <span class="grow">
              {name} <span class="quiet">{resumeUrl}</span>
            </span>
            {canRelay && <span class="tag">relays answers</span>}
            <span class="tag">{role}</span>
            {isAdmin && (
              <Fold title="Change">
                <Press visit={visit} action="deleteAgent" look="danger" values={{ agentId }}>
                  Delete, with its keys
                </Press>
              </Fold>
            )}
          </>
        )}
      </Rows>
      <More visit={visit} cursor={page.nextCursor} name="agents" />
      {isAdmin && (
        <Fold title="Add an agent" open={visit.refused('agent')}>
          <Form visit={visit} name="agent" class="inline">
            <Field label="Name" name="name" required />
            <Field label="Resume URL, if it is hosted" name="resumeUrl" type="url" />
            <label class="tick">
              <Tick name="canRelay" value="yes" /> May relay answers
            </label>
            <Button action="addAgent" look="primary">
              Add
            </Button>
          </Form>
        </Fold>
      )}
    </Section>
  );
}

export const peopleActions: Record<string, Action> = {
  role: (visit) => visit.call('update_member', { memberId: visit.field('memberId'), role: visit.field('role') }),
  remove: (visit) => visit.call('remove_member', { memberId: visit.field('memberId') }),
  deleteAgent: (visit) => visit.call('delete_agent', { agentId: visit.field('agentId') }),
  async invite(visit) {
    const { name, invitation } = await visit.call('invite_member', {
      name: visit.field('name'),
      email: visit.field('email'),
      role: visit.field('role'),
    });
    visit.notice = (
      <Secret
        label={`This link lets ${name} in, once.`}
        value={visit.instance.deployment.publicUrl + paths.link(invitation ?? '')}
      />
    );
  },
  async addAgent(visit) {
    const { resumeSecret } = await visit.call('create_agent', {
      name: visit.field('name'),
      resumeUrl: visit.field('resumeUrl'),
      canRelay: visit.field('canRelay') === 'yes',
    });
    if (resumeSecret) {
      visit.notice = <Secret label="Its resume calls are signed with this secret." value={resumeSecret} />;
    }
  },
};
