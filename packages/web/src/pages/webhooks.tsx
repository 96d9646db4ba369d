import { type OutputOf, paths } from '@throughline/core';
import { Empty, Fold, More, Rows, Secret, Section, Status, When } from '../parts/bits.tsx';
import { Button, Field, Form, Press, Select } from '../parts/form.tsx';
import { framed } from '../parts/frame.tsx';
import { GoTo, type Page, type Visit } from '../visit.ts';

export function Webhooks({ visit, page }: { visit: Visit; page: OutputOf<'list_webhooks'> }) {
  return (
    <Section title="Webhooks">
      <Rows of={page.items}>
        {({ id, url, events, disabled }) => (
          <>
            <a class="grow" href={`${paths.settings}/webhooks/${id}`}>
              {url}
            </a>
            <span class="quiet">{events?.join(', ') ?? 'all events'}</span>
            {disabled && <Status of="disabled" />}
          </>
        )}
      </Rows>
      <Fold title="Add a webhook" open={visit.refused('webhook')}>
        <Form visit={visit} name="webhook" class="inline">
          <Field label="URL" name="url" type="url" required />
          <Field label="Events, or blank for all" name="events" placeholder="question.*, task.done" />
          <Select
            label="Format"
            name="format"
            options={[
              ['event', 'Signed JSON'],
              ['slack', 'Slack'],
            ]}
          />
          <Button action="addWebhook" look="primary">
            Add
          </Button>
        </Form>
      </Fold>
    </Section>
  );
}

export async function addWebhook(visit: Visit): Promise<void> {
  const events = visit
    .field('events')
    ?.split(/[\s,]+/)
    .filter(Boolean);
  const { secret } = await visit.call('create_webhook', {
    url: visit.field('url'),
    events,
    format: visit.field('format'),
  });
  visit.notice = <Secret label="Its calls are signed with this secret." value={secret} />;
}

function webhookOf(visit: Visit): { webhookId: string } {
  return { webhookId: visit.param('webhookId') };
}

export const deliveries: Page = {
  async draw(visit) {
    const [{ url, disabled }, { items, nextCursor }] = await Promise.all([
      visit.call('get_webhook', webhookOf(visit)),
      visit.call('list_deliveries', { ...webhookOf(visit), cursor: visit.query('cursor') }),
    ]);
    return framed(
      visit,
      { title: 'Deliveries', at: 'settings' },
      <>
        <h1>
          {url} {disabled && <Status of="disabled" />}
        </h1>
        <Form visit={visit} name="webhook" class="actions">
          <Button action="test">Send a test</Button>
          <Button action={disabled ? 'enable' : 'disable'}>{disabled ? 'Turn on' : 'Turn off'}</Button>
          <Button action="rotate">Rotate the secret</Button>
          <Button action="delete" look="danger">
            Delete
          </Button>
        </Form>
        <div id="deliveries" data-live>
          {items.length === 0 && <Empty title="No delivery in the last 30 days">Send a test to see one.</Empty>}
          <Rows of={items}>
            {({ id: deliveryId, eventType, state, tries, createdAt }) => (
              <>
                <span class="grow">
                  {eventType}{' '}
                  <span class="quiet">
                    <When at={createdAt} />
                  </span>
                </span>
                {tries.map(({ at, status, error }) => (
                  <span class="tag" title={at}>
                    {status ?? error}
                  </span>
                ))}
                <Status of={state} />
                <Press visit={visit} action="redeliver" values={{ deliveryId }}>
                  Send again
                </Press>
              </>
            )}
          </Rows>
          <More visit={visit} cursor={nextCursor} />
        </div>
      </>,
    );
  },
  actions: {
    test: (visit) => visit.call('test_webhook', webhookOf(visit)),
    enable: (visit) => visit.call('update_webhook', { ...webhookOf(visit), disabled: false }),
    disable: (visit) => visit.call('update_webhook', { ...webhookOf(visit), disabled: true }),
    redeliver: (visit) => visit.call('redeliver', { ...webhookOf(visit), deliveryId: visit.field('deliveryId') }),
    delete: (visit) => visit.call('delete_webhook', webhookOf(visit)).then(() => new GoTo(paths.settings)),
    async rotate(visit) {
      const { secret } = await visit.call('rotate_webhook_secret', webhookOf(visit));
      visit.notice = <Secret label="This is the new secret. The old one works for a day." value={secret} />;
    },
  },
};
