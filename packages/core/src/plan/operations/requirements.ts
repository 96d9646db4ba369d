import { z } from 'zod';
import { list, Reference, Title } from '../../kernel/fields.ts';
import { limits, refuseAbove } from '../../kernel/limits.ts';
import { command } from '../../kernel/operation.ts';
import { inOrder, WHOLE } from '../../kernel/reader.ts';
import { Requirement, RequirementStatus, RequirementType } from '../model.ts';
import { takeNumbers } from '../project.ts';
import { requireNodeIds } from '../references.ts';
import { mergeFields, NewFields, oldestFirst } from '../requirements.ts';
import { requireNode } from '../tree.ts';

const MOST_REQUIREMENTS = 5000;
const requirements = inOrder('requirement', oldestFirst);

export const addRequirement = command({
  name: 'add_requirement',
  summary: "Add a requirement. Its owner's whole subtree sees it; with no owner, the whole project does.",
  route: 'POST /v1/projects/{project}/requirements',
  allow: { role: 'developer' },
  creates: true,
  input: z.strictObject({
    type: RequirementType.describe('Functional, non-functional, architectural, or a constraint.'),
    title: Title,
    ownerNodeId: Reference.nullish(),
    fields: NewFields.optional(),
    status: RequirementStatus.default('approved'),
    tracesTo: list(Reference, limits.references).optional().describe('The nodes that implement it.'),
  }),
  output: Requirement,
  rule(tx, { type, title, ownerNodeId, fields, status, tracesTo = [] }) {
    refuseAbove(tx.count(requirements, WHOLE) + 1, MOST_REQUIREMENTS, 'requirements in a project', 'Delete one first.');
    const requirement = tx.put('requirement', {
      id: `${type}-${String(takeNumbers(tx, type)).padStart(3, '0')}`,
      version: tx.version,
      type,
      title,
      status,
      ownerNodeId: ownerNodeId ? requireNode(tx, ownerNodeId).id : null,
      fields: mergeFields({ type, fields: {} }, fields),
      tracesTo: requireNodeIds(tx, tracesTo),
      createdAt: tx.timestamp,
    });
    tx.emit('requirement.created', { requirementId: requirement.id, title });
    return requirement;
  },
});
