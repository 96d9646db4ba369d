import { type OutputOf, paths } from '@throughline/core';
import { Empty, More, Rows, Section, Status, When } from '../parts/bits.tsx';
import { Diff } from '../parts/diff.tsx';
import { Press } from '../parts/form.tsx';
import { framed } from '../parts/frame.tsx';
import type { Page, Visit } from '../visit.ts';

type Decision = OutputOf<'get_decision'>;

async function logOf(visit: Visit): Promise<{ items: Decision[]; nextCursor: string | null }> {
  const q = visit.query('q')?.trim();
  const cursor = visit.query('cursor');
  if (!q) return visit.call('list_decisions', { status: 'all', cursor });
  const { items, nextCursor } = await visit.call('search', { q, cursor, kind: 'decision', limit: 20 });
  return {
    items: await Promise.all(items.map(({ id }) => visit.call('get_decision', { decisionId: id }))),
    nextCursor,
  };
}

function Entry({ project, decision }: { project: string; decision: Decision }) {
  const { title, choice, rationale, status, decidedBy, relayedBy, decidedAt, questionId, affects, edits } = decision;
  return (
    <div class="grow">
      <p>
        {questionId ? <a href={paths.question(project, questionId)}>{title}</a> : title}{' '}
        {status !== 'decided' && <Status of={status} />}
      </p>
      <p class="choice">{choice}</p>
      {rationale && <p class="quiet">{rationale}</p>}
      <p class="stakes quiet">
        <span>
          {decidedBy?.name} {relayedBy && `through ${relayedBy.name}`} · {decidedAt && <When at={decidedAt} />}
        </span>
        {affects.nodes.map((id) => (
          <a class="chip" href={paths.node(project, id)}>
            {id}
          </a>
        ))}
        {affects.requirements.map((id) => (
          <span class="chip">{id}</span>
        ))}
        {edits.map(({ nodeId, requirementId, state }) => (
          <span class="tag">
            {state === 'applied' ? 'Changed' : 'Skipped'} {nodeId ?? requirementId}
          </span>
        ))}
      </p>
    </div>
  );
}

export const decisions: Page = {
  async draw(visit) {
    const project = visit.param('project');
    const [log, stale] = await Promise.all([
      logOf(visit),
      visit.call('get_impact', { limit: 20, cursor: visit.query('stale') }),
    ]);
    return framed(
      visit,
      { title: 'Decisions', at: 'decisions' },
      <>
        <header class="bar">
          <h1 class="grow">Decisions</h1>
          <search>
            <form>
              <input
                type="search"
                name="q"
                value={visit.query('q')}
                placeholder="Search"
                aria-label="Search decisions"
                data-key="/"
              />
            </form>
          </search>
        </header>
        {stale.items.length > 0 && (
          <Section title="Stale work">
            <Rows of={stale.items}>
              {({ nodeId, cause, was, now }) => (
                <>
                  <span class="grow">
                    <a href={paths.node(project, nodeId)}>{nodeId}</a> was worked before this {cause.kind} changed{' '}
                    <Diff was={was} now={now} />
                  </span>
                  <Press visit={visit} action="reopen" values={{ nodeId }}>
                    Reopen
                  </Press>
                  <Press visit={visit} action="dismiss" values={{ nodeId }}>
                    It is fine
                  </Press>
                </>
              )}
            </Rows>
            <More visit={visit} cursor={stale.nextCursor} name="stale" />
          </Section>
        )}
        {log.items.length === 0 &&
          (visit.query('q') ? (
            <Empty title="No decision has those words">Try fewer.</Empty>
          ) : (
            <Empty title="No decision yet">Each answer that you give is kept here, and reaches all later work.</Empty>
          ))}
        <Rows of={log.items}>{(decision) => <Entry project={project} decision={decision} />}</Rows>
        <More visit={visit} cursor={log.nextCursor} />
      </>,
    );
  },
  actions: {
    reopen: (visit) => visit.call('resolve_impact', { nodeId: visit.field('nodeId'), action: 'reopen' }),
    dismiss: (visit) => visit.call('resolve_impact', { nodeId: visit.field('nodeId'), action: 'dismiss' }),
  },
};
