import { diffWords } from 'diff';

/** Past this many edits, finding them is slow and reading them no use: all of one is shown as replaced by the other. */
const MOST_EDITS = 500;
/** A longer one may scroll, so the keyboard must be able to reach it. */
const LONG = 200;

export function Diff({ was, now }: { was: string; now: string }) {
  const whole = [
    { value: was, removed: true, added: false },
    { value: now, removed: false, added: true },
  ];
  return (
    <span class="diff" tabindex={was.length + now.length > LONG ? 0 : undefined}>
      {(diffWords(was, now, { maxEditLength: MOST_EDITS }) ?? whole).map(({ value, added, removed }) => {
        if (added) return <ins>{value}</ins>;
        return removed ? <del>{value}</del> : value;
      })}
    </span>
  );
}
