import { limits } from '../../../packages/core/src/index.ts';
import { cookieFor } from '../cookie.ts';
import type { Attempt, Case, Tenant } from './case.ts';

/** Runs of these make a careless pattern, parser or normaliser take the square of the time. */
const UNITS = [' ', '\n', '\r', 'a', 'a ', '0', '"', ',', '[', '- ', '#', '<', '*a', '@', '\u0301\u0316', 'ﷺ'];

const FILE_BYTES = 5_000_000;

/** Makes a run of at most so many bytes, as JSON would write it. */
type Run = (bytes: number) => string;

const imported = (query: string, body: string): Attempt => ({ route: `POST P/import${query}`, body });
const taskFile = (text: string) => imported('', JSON.stringify({ backlogmd: [{ path: 'tasks/task-1 - A.md', text }] }));

const PLACES: Record<string, (run: Run, tenant: Tenant) => Attempt | Promise<Attempt>> = {
  'a file of no known format': (run) => imported('', `a${run(FILE_BYTES)}!`),
  'a Markdown title': (run) => imported('', `- a${run(FILE_BYTES)}!`),
  'a CSV cell': (run) => imported('', `Title,Labels\nA,a${run(FILE_BYTES)}!`),
  "a task's fields": (run) => {
    const text = `a${run(FILE_BYTES / 4)}!`;
    return imported('', JSON.stringify({ tasks: [{ title: text, status: text, dependencies: text, details: text }] }));
  },
  'front matter': (run) => taskFile(`---\ntitle: a${run(FILE_BYTES)}!\n---\n`),
  "a task's file": (run) => taskFile(`---\nid: 1\n---\n${run(FILE_BYTES)}!`),
  'a document that is edited by section': async (run, { owner, project }) => {
    const { id } = await owner.post(`${project}/docs`, {
      title: 'A',
      content: `# A\n# a${run(limits.documentBytes - 20)}!`,
    });
    return { route: `PATCH P/docs/${id}`, body: { section: 'A', content: 'B' } };
  },
  'a document that is searched': async (run, { owner, project }) => {
    await owner.post(`${project}/docs`, { title: 'A', content: `a${run(limits.documentBytes - 20)}!` });
    return { route: 'GET P/search?q=a' };
  },
  "a description in an agent's brief": async (run, { owner, project }) => {
    await owner.patch(`${project}/nodes/N-1`, { description: `a${run(limits.description - 2)}!` });
    return { route: 'GET P/nodes/N-1/dev-context?format=markdown' };
  },
  'a document on a page': async (run, { owner, project, url }) => {
    await owner.post(`${project}/docs`, {
      title: 'A',
      content: `a${run(limits.documentBytes - 20)}!`,
      nodeIds: ['N-1'],
    });
    return { route: 'GET /app/p/lending/nodes/N-1', headers: { cookie: await cookieFor(url, owner.key) } };
  },
};

/** Text as long as its limit allows. CI takes one unit for each place. */
export const awkward: Case[] = Object.entries(PLACES).flatMap(([place, attempt], row) =>
  UNITS.map((unit, column) => ({
    name: `a run of ${JSON.stringify(unit)} in ${place}`,
    isLong: column !== row,
    prepare: (tenant) => attempt((bytes) => unit.repeat(bytes / (Buffer.byteLength(JSON.stringify(unit)) - 2)), tenant),
  })),
);
