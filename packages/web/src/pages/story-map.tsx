import { type OutputOf, paths } from '@throughline/core';
import { Empty, Fold, More, Status } from '../parts/bits.tsx';
import { Button, Field, Form, Select } from '../parts/form.tsx';
import { framed } from '../parts/frame.tsx';
import type { Page, Visit } from '../visit.ts';

type StoryMap = OutputOf<'get_usm_view'>;

/** `release` is empty for the lane of what is unplanned. */
function Cells({
  visit,
  map,
  release,
  cells,
}: {
  visit: Visit;
  map: StoryMap;
  release: string;
  cells: StoryMap['unplanned']['cells'];
}) {
  const choices: (string | [string, string])[] = [...map.lanes.map((lane) => lane.release), ['', 'Unplanned']];
  return (
    <tr>
      {map.columns.map((column) => (
        <td>
          {cells
            .find(({ columnId }) => columnId === column.id)
            ?.cards.map(({ id, title, status, priority }) => (
              <div class="tile" draggable="true">
                <a href={paths.node(visit.param('project'), id)} draggable="false">
                  {title}
                </a>
                <details>
                  <summary>
                    <span class="hidden">Move {title}</span>
                    <Status of={status} />{' '}
                    <span class="quiet grow">{priority === 'P2' ? id : `${id} · ${priority}`}</span>
                  </summary>
                  <Form visit={visit} name={id} values={{ nodeId: id }}>
                    <Select label="Release" name="release" value={release} options={choices} />
                    <Button action="move">Move</Button>
                  </Form>
                </details>
              </div>
            ))}
        </td>
      ))}
    </tr>
  );
}

function Grid({ visit, map }: { visit: Visit; map: StoryMap }) {
  const span = map.columns.length;
  return (
    <section class="map" aria-label="Columns by releases">
      <table>
        <thead>
          <tr>
            {map.columns.map(({ id, title }) => (
              <th scope="col">
                <a href={paths.node(visit.param('project'), id)}>{title}</a>
              </th>
            ))}
          </tr>
        </thead>
        {map.lanes.map(({ release, stats, cells }) => (
          <tbody data-release={release}>
            <tr class="lane">
              <th colspan={span} scope="rowgroup">
                <span>
                  {release} <progress max={stats.total || 1} value={stats.done} aria-label={`Progress of ${release}`} />{' '}
                  <span class="quiet">
                    {stats.done} of {stats.total} done
                  </span>
                </span>
              </th>
            </tr>
            <Cells visit={visit} map={map} release={release} cells={cells} />
          </tbody>
        ))}
        <tbody data-release="">
          <tr class="lane">
            <th colspan={span} scope="rowgroup">
              <span>
                Unplanned <span class="quiet">{map.unplanned.count}</span>
              </span>
            </th>
          </tr>
          <Cells visit={visit} map={map} release="" cells={map.unplanned.cells} />
        </tbody>
      </table>
    </section>
  );
}

export const storyMap: Page = {
  async draw(visit) {
    const [map, { slug, name }] = await Promise.all([
      visit.call('get_usm_view', { cursor: visit.query('cursor') }),
      visit.call('get_project'),
    ]);
    return framed(
      visit,
      { title: name, at: 'map', wide: true },
      <>
        <h1>{name}</h1>
        {map.columns.length > 0 ? (
          <Grid visit={visit} map={map} />
        ) : (
          <Empty title="Nothing to map yet">
            <a href={paths.project(slug)}>Import a backlog</a>, or ask your agent to plan the work.
          </Empty>
        )}
        <More visit={visit} cursor={map.nextCursor} />
        <Fold title="Add a release" open={visit.refused('release')}>
          <Form visit={visit} name="release" class="inline">
            <Field label="Its id" name="id" placeholder="v1" required />
            <Button action="release">Add</Button>
          </Form>
        </Fold>
      </>,
    );
  },
  actions: {
    move: (visit) =>
      visit.call('update_node', { nodeId: visit.field('nodeId'), release: visit.field('release') ?? null }),
    release: (visit) => visit.call('create_release', { id: visit.field('id') }),
  },
};
