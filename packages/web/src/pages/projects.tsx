import { paths } from '@throughline/core';
import { Empty, More, Rows, Section } from '../parts/bits.tsx';
import { Button, Field, Form, Select } from '../parts/form.tsx';
import { framed } from '../parts/frame.tsx';
import { GoTo, type Page } from '../visit.ts';

const PRESETS: [string, string][] = [
  ['agile', 'Epic, feature, story, task'],
  ['safe', 'Initiative, epic, feature, story'],
  ['simple', 'Category, item'],
];

export const projects: Page = {
  async draw(visit) {
    const { items, nextCursor } = await visit.call('list_projects', { cursor: visit.query('cursor') });
    return framed(
      visit,
      { title: 'Projects', at: 'projects' },
      <>
        <h1>Projects</h1>
        {items.length === 0 && (
          <Empty title="No project yet">Start one below. You can then import a backlog, or let an agent plan.</Empty>
        )}
        <Rows of={items}>
          {({ slug, name, policy }) => (
            <>
              <a class="grow" href={paths.project(slug, 'map')}>
                {name}
              </a>
              {policy.paused && <span class="status waiting">paused</span>}
              <span class="quiet">{slug}</span>
            </>
          )}
        </Rows>
        <More visit={visit} cursor={nextCursor} />
        <Section title="Start a project">
          <Form visit={visit} name="project" class="inline">
            <Field label="Name" name="name" required />
            <Field label="Slug" name="slug" placeholder="branch-library" required />
            <Select label="Levels" name="preset" options={PRESETS} />
            <Button action="create" look="primary">
              Start
            </Button>
          </Form>
        </Section>
      </>,
    );
  },
  actions: {
    async create(visit) {
      const { slug } = await visit.call('scaffold_project', {
        name: visit.field('name'),
        slug: visit.field('slug'),
        preset: visit.field('preset'),
      });
      return new GoTo(paths.project(slug));
    },
  },
};
