import type { Case } from './case.ts';

const lines = (count: number, line: (place: number) => string) =>
  Array.from({ length: count }, (_, place) => line(place)).join('\n');
const folderOf = (count: number, frontMatter: string) =>
  JSON.stringify({ backlogmd: Array(count).fill({ path: 'tasks/task-1 - A.md', text: `---\n${frontMatter}\n---\n` }) });
const YAML_BOMB = `a0: &a0 [x]\n${lines(20, (place) => `a${place + 1}: &a${place + 1} [${Array(9).fill(`*a${place}`)}]`)}`;

function file(name: string, refusal: Case['refusal'], format: string, body: () => string): Case {
  return {
    name: `${format}: ${name}`,
    refusal,
    prepare: () => ({ route: `POST P/import?format=${format}`, body: body() }),
  };
}

const past = (words: string): Case['refusal'] => ['LIMIT_EXCEEDED', words];
const RECORDS = past('25,000 records');
const TOO_DEEP: Case['refusal'] = ['IMPORT_FAILED', 'deeper than'];

/** An export of the tenant's project, with one entity changed, sent to an empty one. */
function exported(name: string, words: string, kind: string, fields: () => object): Case {
  return {
    name: `throughline: ${name}`,
    refusal: ['IMPORT_FAILED', words],
    async prepare({ owner, project, addProject }) {
      await owner.patch(`${project}/nodes/N-1`, { description: 'Short.' });
      await owner.post(`${project}/docs`, { title: 'Rules', content: 'Few.' });
      const items = await owner.list(`${project}/export`);
      Object.assign(items.find((item) => item.kind === kind).entity, fields());
      return {
        route: `POST ${await addProject({ slug: 'copy' })}/import`,
        body: items.map((item) => JSON.stringify(item)).join('\n'),
      };
    },
  };
}

/** A file that fits in a body, and passes another limit. */
export const files: Case[] = [
  file('25,001 tasks', RECORDS, 'taskmaster', () => JSON.stringify({ tasks: Array(25_001).fill({ title: 'A' }) })),
  file('499,000 tasks', RECORDS, 'taskmaster', () => JSON.stringify({ tasks: Array(499_000).fill({}) })),
  file('490,000 subtasks', RECORDS, 'taskmaster', () =>
    JSON.stringify({ tasks: Array(100).fill({ subtasks: Array(4900).fill({}) }) }),
  ),
  file('lists 2,500,000 deep', TOO_DEEP, 'taskmaster', () => '['.repeat(2_500_000) + ']'.repeat(2_500_000)),
  file(
    '5 MB that is cut short',
    ['IMPORT_FAILED', 'not valid JSON'],
    'taskmaster',
    () => `{"tasks":[${'0,'.repeat(2_500_000)}`,
  ),
  file('25,001 issues', RECORDS, 'beads', () => lines(25_001, (place) => `{"id":"a-${place}","title":"A"}`)),
  file('1,500,000 lines', RECORDS, 'beads', () => '{}\n'.repeat(1_500_000)),
  file('25,001 files', RECORDS, 'backlogmd', () => folderOf(25_001, 'id: 1')),
  file('a YAML bomb', undefined, 'backlogmd', () => folderOf(1, YAML_BOMB)),
  file('101 YAML bombs', past('broken front matter'), 'backlogmd', () => folderOf(101, YAML_BOMB)),
  file('YAML 2,000,000 deep', past('YAML punctuation'), 'backlogmd', () => folderOf(1, `a: ${'['.repeat(2_000_000)}`)),
  file('25,001 items', RECORDS, 'markdown', () => lines(25_001, (place) => `- Item ${place}`)),
  file('490,000 items', RECORDS, 'markdown', () => '- A\n'.repeat(490_000)),
  file('1,600,000 paragraphs', past('500,000 lines'), 'markdown', () => `# A\n${'a\n\n'.repeat(1_600_000)}`),
  file('240,000 paragraphs', past('pieces of Markdown'), 'markdown', () => `# A\n${'a\n\n'.repeat(240_000)}`),
  file('25,001 rows', RECORDS, 'csv', () => `Title\n${lines(25_001, (place) => `Row ${place}`)}`),
  file('5,000,000 empty rows', past('50,000 rows'), 'csv', () => `Title\n${'\n'.repeat(5_000_000)}`),
  file('49,000 ragged rows', RECORDS, 'csv', () => `Title,Status\n${'A\n'.repeat(49_000)}`),
  file('5,000,000 columns', past('5,000 columns'), 'csv', () => `Title\nA${','.repeat(5_000_000)}`),
  file(
    'a long header over many cells',
    past('characters of headers'),
    'csv',
    () => `Title,${'h'.repeat(90_000)}\n${'A,b\n'.repeat(20_000)}`,
  ),
  exported('a title of 256 characters', 'limit of 255', 'node', () => ({ title: 'x'.repeat(256) })),
  exported('1,500,000 labels', 'limit of 50', 'node', () => ({ labels: Array(1_500_000).fill(0) })),
  exported('1,500,000 dependencies that are numbers', 'dependsOn', 'node', () => ({
    dependsOn: Array(1_500_000).fill(0),
  })),
  exported('a description of 5 MB', 'limit of 50,000', 'nodeText', () => ({ description: 'x'.repeat(5_000_000) })),
  exported('a document of 5 MB', '300 KB', 'docText', () => ({ content: 'x'.repeat(5_000_000) })),
];
