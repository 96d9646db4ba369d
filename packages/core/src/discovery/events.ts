import { z } from 'zod';

const discovery = z.object({ discoveryId: z.string() });

export const discoveryEvents = {
  'discovery.started': discovery.extend({ projectName: z.string() }).describe('An agent began to survey a codebase.'),
  'discovery.finding_recorded': discovery
    .extend({ findingId: z.string(), title: z.string() })
    .describe('It recorded an observation.'),
  'discovery.completed': discovery.extend({ proposals: z.int(), conflicts: z.int() }).describe('Its report is ready.'),
  'discovery.proposal_accepted': discovery
    .extend({ proposalId: z.string(), title: z.string() })
    .describe('A proposal entered the plan, as a draft.'),
};
