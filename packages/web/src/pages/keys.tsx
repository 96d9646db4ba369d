import type { OutputOf } from '@throughline/core';
import { Fold, More, Rows, Secret, Section, When } from '../parts/bits.tsx';
import { Button, Field, Form, Press, Select } from '../parts/form.tsx';
import type { Action, Visit } from '../visit.ts';

interface KeysProps {
  visit: Visit;
  page: OutputOf<'list_keys'>;
  names: ReadonlyMap<string, string>;
  holders: [string, string][];
}

export function Keys({ visit, page, names, holders }: KeysProps) {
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

export const keyActions: Record<string, Action> = {
  revoke: (visit) => visit.call('revoke_key', { keyId: visit.field('keyId') }),
  async makeKey(visit) {
    const { key } = await visit.call('create_key', {
      name: visit.field('name'),
      principalId: visit.field('principalId'),
    });
    visit.notice = <Secret label="This is the new key." value={key} />;
  },
};
