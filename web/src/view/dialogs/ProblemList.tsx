import { ChevronLeft, ChevronRight } from "lucide-preact";
import { type Entry, type Listing, MAX_CELLS } from "../../engine/protocol";
import { openEntry, PAGE_SIZE, readSource, type Source } from "../../state/importing";
import { words } from "../../text";
import { boardName } from "../../text/describe";
import { Button } from "../Button";
import { Failure } from "../Failure";

interface Props {
  readonly source: Source;
  readonly listing: Listing;
}

/** A page of a stream's problems, with the fault of each that cannot be opened. */
export function ProblemList({ source, listing }: Props) {
  const [w, { total, entries, warnings }] = [words.value, listing];
  const draw = (entry: Entry) => {
    if (entry.kind !== "problem") {
      const cause = entry.kind === "malformed" ? entry.cause : w.tooLarge(entry.cells, MAX_CELLS);
      return <Failure text={w.atLine(entry.line, cause)} />;
    }
    return (
      <button type="button" class="choice" onClick={() => openEntry(source, listing, entry)}>
        <span class="badge">{entry.index + 1}</span>
        {w.atLine(entry.line, boardName(entry.position.board))}
      </button>
    );
  };
  return (
    <div class="listing">
      {total === 0 && <Failure text={w.noProblem} />}
      {total > 1 && <h3>{w.problemsIn(total, source.name)}</h3>}
      <ul class="rows">
        {entries.map((entry) => (
          <li key={entry.index}>{draw(entry)}</li>
        ))}
        {warnings.map(({ line, text }) => (
          <li key={line + text} class="note">
            {w.atLine(line, text)}
          </li>
        ))}
      </ul>
      {total > PAGE_SIZE && <Pager listing={listing} />}
    </div>
  );
}

function Pager({ listing: { total, entries } }: { listing: Listing }) {
  const [w, first] = [words.value, entries[0]?.index ?? 0];
  const goTo = (index: number) => void readSource(Math.max(0, Math.min(index, total - 1)));
  const submit = (event: Event) => {
    event.preventDefault();
    goTo(Number(new FormData(event.target as HTMLFormElement).get("problem")) - 1);
  };
  return (
    <form class="stepper" onSubmit={submit}>
      <Button
        look="icon"
        icon={ChevronLeft}
        label={w.previous}
        disabled={first === 0}
        onClick={() => goTo(first - PAGE_SIZE)}
      />
      <label class="field">
        {w.goTo}
        <input
          type="number"
          name="problem"
          required
          min={1}
          max={total}
          placeholder={String(first + 1)}
        />
      </label>
      <button type="submit" class="button plain">
        {w.go}
      </button>
      <Button
        look="icon"
        icon={ChevronRight}
        label={w.next}
        disabled={first + PAGE_SIZE >= total}
        onClick={() => goTo(first + PAGE_SIZE)}
      />
    </form>
  );
}
