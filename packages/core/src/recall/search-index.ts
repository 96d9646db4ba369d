import MiniSearch from 'minisearch';
import { z } from 'zod';
import type { Audience } from '../kernel/audience.ts';
import type { Entity } from '../kernel/kind.ts';
import type { Derived, Reader } from '../kernel/reader.ts';
import { compareText } from '../kernel/values.ts';
import { descriptionOf, needDescriptions } from '../plan/node-view.ts';
import { isUnspaced, wordsOf } from './words.ts';

export const SearchKind = z.enum(['node', 'requirement', 'decision', 'question', 'doc']);

interface Searchable {
  id: string;
  version: number;
  kind: z.output<typeof SearchKind>;
  title: string;
  body: string;
  status: string | null;
  audience?: Audience | null;
}

/** Keeps a project's text indexed. It reads an entity's text only when its version is new. */
class SearchIndex {
  readonly #words = new MiniSearch<Searchable>({
    fields: ['title', 'body'],
    tokenize: wordsOf,
    processTerm: (word) => word,
    autoVacuum: false,
  });
  readonly #entries = new Map<string, Searchable>();
  #sequence = -1;

  /** Entries with all the words or, if there are none that the caller may have, with any. Best first. */
  search(reader: Reader, text: string, isWanted: (entry: Searchable) => boolean): Searchable[] {
    if (reader.sequence !== this.#sequence) this.#follow(reader);
    const find = (combineWith: 'AND' | 'OR'): Searchable[] =>
      this.#words
        .search(text, { combineWith, boost: { title: 3 }, prefix: (word) => word.length > 2 || isUnspaced(word) })
        .sort((a, b) => b.score - a.score || compareText(a.id, b.id))
        .flatMap(({ id }) => this.#entries.get(id) ?? [])
        .filter(isWanted);
    const withAll = find('AND');
    return withAll.length > 0 ? withAll : find('OR');
  }

  #follow(reader: Reader): void {
    const present = new Set<string>();
    const changed = <T extends Entity>(entities: Iterable<T>): T[] => {
      const all = [...entities];
      for (const { id } of all) present.add(id);
      return all.filter(({ id, version }) => this.#entries.get(id)?.version !== version);
    };
    const questions = changed([...reader.all('question'), ...reader.scan({ kind: 'closedQuestion' })]);
    const decisions = changed(
      [...reader.all('decision'), ...reader.scan({ kind: 'inactiveDecision' })].filter(
        ({ status }) => status !== 'pending',
      ),
    );
    const nodes = changed(reader.all('node'));
    const docs = changed(reader.all('doc'));
    needDescriptions(reader, nodes);
    reader.need(
      'docText',
      docs.map(({ id }) => id),
    );

    // Nothing below can miss, so the index is never left half changed.
    const put = (
      kind: Searchable['kind'],
      { id, version, status, audience }: Entity & Partial<Searchable>,
      title: string,
      parts: unknown[],
    ): void => this.#put({ id, version, kind, title, body: parts.flat().join('\n'), status: status ?? null, audience });
    for (const each of nodes) {
      put('node', each, each.title, [descriptionOf(reader, each), each.labels, each.externalId]);
    }
    for (const each of docs) put('doc', each, each.title, [reader.must('docText', each.id).content]);
    for (const each of changed(reader.all('requirement'))) {
      put('requirement', each, each.title, Object.values(each.fields));
    }
    for (const each of decisions) put('decision', each, each.title, [each.choice, each.rationale]);
    for (const { kind: _, ...each } of questions) {
      put('question', each, each.text, [
        each.context,
        each.options.flatMap(({ label, description }) => [label, description]),
      ]);
    }
    for (const entry of this.#entries.values()) if (!present.has(entry.id)) this.#remove(entry);
    this.#sequence = reader.sequence;
  }

  #put(entry: Searchable): void {
    const old = this.#entries.get(entry.id);
    if (old?.title !== entry.title || old.body !== entry.body) {
      if (old) this.#remove(old);
      this.#words.add(entry);
    }
    this.#entries.set(entry.id, entry);
  }

  #remove(entry: Searchable): void {
    this.#words.remove(entry);
    this.#entries.delete(entry.id);
  }
}

export const searchIndex: Derived<SearchIndex> = { instances: new WeakMap(), create: () => new SearchIndex() };
