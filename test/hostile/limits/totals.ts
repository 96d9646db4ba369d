import type { Attempt, Case, Tenant } from './case.ts';

type Adding = (tenant: Tenant) => Promise<[path: string, bodyAt: (place: number) => object]>;

/** Adds until there are `most`, counting the `present` that a new tenant has, and then attempts one more. */
function total(things: string, most: number, adding: Adding, present = 0): Case {
  return {
    name: `one past ${most} ${things}`,
    refusal: ['LIMIT_EXCEEDED', `${most.toLocaleString('en-US')} ${things}`],
    isLong: most >= 1000,
    async prepare(tenant): Promise<Attempt> {
      const [path, bodyAt] = await adding(tenant);
      for (let place = present; place < most; place++)
        await tenant.owner.post(path.replace(/^P/, tenant.project), bodyAt(place));
      return { route: `POST ${path}`, body: bodyAt(most) };
    },
  };
}

const by =
  (path: string, bodyAt: (place: number) => object): Adding =>
  async () => [path, bodyAt];

function replies(length: number): Adding {
  return async ({ owner, project }) => {
    const { id } = await owner.post(`${project}/questions`, { text: 'Why?' });
    return [`P/questions/${id}/replies`, () => ({ text: 'x'.repeat(length) })];
  };
}

/** A small call that would take a count past its limit. */
export const totals: Case[] = [
  total(
    'levels',
    12,
    by('P/levels', (place) => ({ name: `level ${place}` })),
    4,
  ),
  total(
    'releases',
    200,
    by('P/releases', (place) => ({ id: `r${place}` })),
  ),
  total(
    'requirements',
    5000,
    by('P/requirements', () => ({ type: 'FR', title: 'Receipts' })),
  ),
  total(
    'documents',
    5000,
    by('P/docs', () => ({ title: 'Rules', content: 'None.' })),
  ),
  total(
    'diagrams',
    1000,
    by('P/diagrams', () => ({ kind: 'wbs', title: 'Plan' })),
    1,
  ),
  total(
    'open questions',
    2000,
    by('P/questions', (place) => ({ text: `Is it ${place}?` })),
  ),
  total(
    'live sessions',
    5000,
    by('P/sessions', () => ({ goal: 'Planning' })),
  ),
  total('replies', 50, replies(1)),
  {
    ...total('replies', 5, replies(9900)),
    name: 'replies of over 50 KB',
    refusal: ['LIMIT_EXCEEDED', 'bytes of replies'],
  },
  total('questions in a session', 50, async ({ owner, project }) => {
    const { session } = await owner.post(`${project}/claims`);
    return [
      'P/questions',
      (place) => ({
        sessionId: session.id,
        text: `Is it ${place}?`,
        blocking: false,
        options: [{ label: 'Yes', recommended: true }, { label: 'No' }],
      }),
    ];
  }),
  total('findings', 2000, async ({ owner, project }) => {
    const { sessionId } = await owner.post(`${project}/discoveries`, { projectName: 'Old' });
    return [`P/discoveries/${sessionId}/findings`, () => ({ phase: 'code', tier: 1, kind: 'note', title: 'Seen' })];
  }),
  total(
    'projects',
    1000,
    by('/v1/projects', (place) => ({ slug: `p${place}`, name: 'Another' })),
    1,
  ),
  total(
    'members',
    5000,
    by('/v1/members', (place) => ({ name: 'A', email: `${place}@example.com`, role: 'guest' })),
    1,
  ),
  total(
    'agents',
    5000,
    by('/v1/agents', () => ({ name: 'Another' })),
    1,
  ),
  total(
    'webhooks',
    100,
    by('/v1/webhooks', () => ({ url: 'http://127.0.0.1/never-called' })),
  ),
  total(
    'keys',
    100,
    by('/v1/keys', () => ({ name: 'Another' })),
    1,
  ),
  {
    name: 'one past 25000 nodes',
    refusal: ['LIMIT_EXCEEDED', '25,000 nodes'],
    isLong: true,
    async prepare({ owner, project }) {
      const tree = (count: number) => ({ tree: Array(count).fill({ title: 'Shelf' }) });
      for (const count of [5000, 5000, 5000, 5000, 4999]) await owner.post(`${project}/hierarchy`, tree(count));
      return { route: 'POST P/hierarchy', body: tree(1) };
    },
  },
];
