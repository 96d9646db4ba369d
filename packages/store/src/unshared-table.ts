import { type Key, sequenceIn } from './keys.ts';
import { type Condition, type Item, Table } from './table.ts';

/** A table that no other process writes. It knows, without asking, that a slot which it never tried to fill is empty. */
export class UnsharedTable extends Table {
  /** For each partition, a sequence that its journal has not passed. */
  readonly #ends = new Map<string, number>();

  override put(item: Item, condition?: Condition): Promise<boolean> {
    const sequence = sequenceIn(item);
    // Noted before it is sent, since a put that fails may have landed.
    if (sequence !== null) this.#raiseEnd(item.pk, sequence);
    return super.put(item, condition);
  }

  override async has(key: Key): Promise<boolean> {
    const sequence = sequenceIn(key);
    if (sequence === null) return super.has(key);
    if (sequence > (this.#ends.get(key.pk) ?? Number.POSITIVE_INFINITY)) return false;
    const isFilled = await super.has(key);
    if (!isFilled) this.#raiseEnd(key.pk, sequence - 1);
    return isFilled;
  }

  #raiseEnd(pk: string, sequence: number): void {
    this.#ends.set(pk, Math.max(sequence, this.#ends.get(pk) ?? 0));
  }
}
