import { FileUp } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { ReadOptions } from "../../engine/protocol";
import { board, position } from "../../state/history";
import {
  endImport,
  importFile,
  reading,
  readOptions,
  readSource,
  setDraft,
  source,
} from "../../state/importing";
import { words } from "../../text";
import { Failure, useRevealed } from "../Failure";
import { Checkbox, Select, TextField } from "../fields";
import { Dialog } from "./Dialog";
import { ProblemList } from "./ProblemList";
import { SavedGames } from "./SavedGames";

export function OpenDialog() {
  const [w, state] = [words.value, reading.value];
  const result = useRevealed(state);
  useLayoutEffect(() => endImport, []);

  const read = (event: Event) => {
    event.preventDefault();
    void readSource();
  };
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const file = input.files?.[0];
    if (file) importFile(file);
    // The same file may be chosen again, once it is mended.
    input.value = "";
  };
  return (
    <Dialog title={w.openTitle}>
      {state && (
        <div ref={result}>
          {state.kind === "busy" && <p role="status">{w.reading}</p>}
          {state.kind === "failed" && <Failure text={state.cause} />}
          {state.kind === "listed" && <ProblemList source={state.source} listing={state.listing} />}
        </div>
      )}
      <label class="dropzone">
        <FileUp size={22} aria-hidden="true" />
        <span>
          <strong>{w.chooseFile}</strong> {w.orDrop}
        </span>
        <input type="file" class="unseen" onChange={choose} />
      </label>
      <form onSubmit={read}>
        <label class="field">
          {w.pasteHere}
          <textarea
            rows={4}
            wrap="off"
            spellcheck={false}
            value={source.value?.isDraft ? source.value.text : ""}
            onInput={(event) => setDraft(event.currentTarget.value)}
          />
        </label>
        {source.value?.isDraft === false && <p class="note">{w.readsAgain(source.value.name)}</p>}
        <div class="read">
          <Options />
          <button type="submit" class="button primary">
            {w.read}
          </button>
        </div>
      </form>
      <SavedGames />
    </Dialog>
  );
}

function Options() {
  const [w, options] = [words.value, readOptions.value];
  const set = (changes: Partial<ReadOptions>) => (readOptions.value = { ...options, ...changes });
  return (
    <details>
      <summary>{w.readOptions}</summary>
      <div class="fields">
        <TextField
          label={`${w.sideOrder} (--sides)`}
          placeholder={w.automatic}
          value={options.sides}
          onChange={(sides) => set({ sides })}
        />
        <TextField
          label={`${w.rimOption} (--rim)`}
          placeholder={w.automatic}
          value={options.rim}
          onChange={(rim) => set({ rim })}
        />
        <TextField
          label={`${w.sizeOption} (--size)`}
          placeholder={w.automatic}
          value={options.size}
          onChange={(size) => set({ size })}
        />
        <Select
          label={`${w.matching} (--match)`}
          choices={["", "equal", "halves"]}
          names={w.matchings}
          value={options.matching}
          onChange={(matching) => set({ matching })}
        />
        <Select
          label={`${w.letterCase} (--case)`}
          choices={["", "same", "distinct"]}
          names={w.letterCases}
          value={options.letterCase}
          onChange={(letterCase) => set({ letterCase })}
        />
      </div>
      <Checkbox
        label={`${w.piecesDoNotTurn} (--no-turns)`}
        value={options.noTurns}
        onChange={(noTurns) => set({ noTurns })}
      />
      <Checkbox
        label={`${w.baseOne} (--base 1)`}
        value={options.base === 1}
        onChange={(isOne) => set({ base: Number(isOne) })}
      />
      {board.value.shape === "grid" && (
        <Checkbox
          label={`${w.usePieces} (--pieces)`}
          value={options.pieces !== null}
          onChange={(uses) => set({ pieces: uses ? position.value : null })}
        />
      )}
    </details>
  );
}
