import type { Commit, CommitRecord } from './commit.ts';
import type { Look, Occasion } from './look.ts';

/** What a survey may read. The store provides it, bound to the caller's tenant and rights. */
export interface Sources {
  occasion: Occasion;
  /** Runs a rule on the call's own space. */
  read<T>(rule: (look: Look) => T): Promise<T>;
  /** Runs a rule on a project of the tenant, with the caller's role there, from its views if they suffice. */
  readProject<T>(projectId: string, rule: (look: Look) => T): Promise<T>;
  /** The commits of the call's own space, from `sequence` up to the present. */
  records(sequence: number): AsyncIterable<CommitRecord>;
  commit(sequence: number): Promise<Commit>;
}
