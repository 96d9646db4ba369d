import { quoted } from '../../kernel/refusal.ts';
import type { ImportWarning } from '../backlog.ts';

/** Of the parents that a record names, the first that is in the file. */
export function onlyParent(
  parents: readonly string[],
  inFile: { has(id: string): boolean },
  externalId: string,
  warnings: ImportWarning[],
): string | null {
  const present = parents.filter((id) => inFile.has(id));
  const parent = present[0] ?? parents[0] ?? null;
  const other = present.find((id) => id !== parent);
  if (other !== undefined) {
    const message = `It has more than one parent. It is under the first, and not under ${quoted(other)}.`;
    warnings.push({ code: 'SEVERAL_PARENTS', externalId, message });
  }
  return parent;
}
