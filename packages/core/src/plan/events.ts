import { z } from 'zod';

const fields = z.array(z.string()).describe('The names of the fields that changed.');
const node = z.object({ nodeId: z.string(), title: z.string() });
const requirement = z.object({ requirementId: z.string(), title: z.string() });
const release = z.object({ releaseId: z.string() });

export const planEvents = {
  'project.created': z.object({ name: z.string() }).describe('The project came to exist.'),
  'project.updated': z.object({ fields }).describe("The project's name, levels or policy changed."),
  'node.created': node
    .extend({ parentId: z.string().nullable(), count: z.int() })
    .describe('A tree of `count` nodes was built. `nodeId` is the first.'),
  'node.updated': node.extend({ fields }).describe('A node was edited.'),
  'nodes.updated': z.object({ count: z.int() }).describe('A bulk update changed `count` nodes.'),
  'node.moved': node.extend({ parentId: z.string().nullable() }).describe('A node was moved, with its subtree.'),
  'node.deleted': node.extend({ count: z.int() }).describe('A subtree of `count` nodes was deleted.'),
  'node.restored': node.extend({ count: z.int() }).describe('A deleted subtree was brought back.'),
  'requirement.updated': requirement.extend({ fields }).describe('A requirement was changed.'),
  'requirement.deleted': requirement.describe('A requirement was deleted.'),
  'release.updated': release.extend({ fields }).describe('A release was renamed, dated or moved.'),
  'release.deleted': release.describe('A release was deleted.'),
  'requirement.created': requirement.describe('A requirement was added.'),
  'release.created': release.describe('A release was added.'),
  'release.planned': release.extend({ count: z.int() }).describe('Nodes were put in a release.'),
};
