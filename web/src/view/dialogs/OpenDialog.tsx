import { useSignal } from "@preact/signals";
import { FileUp } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { ReadOptions } from "../../engine/protocol";
import { board, position } from "../../state/history";
import {
  endImport,
  importFile,
  importText,
  lastSource,
  reading,
  readOptions,
} from "../../state/importing";
import { words } from "../../text";
import { Checkbox, TextField } from "../fields";
import { Dialog, Failure } from "./Dialog";
import { ProblemList } from "./ProblemList";
import { SavedGames } from "./SavedGames";

export function OpenDialog() {
  const [w, state] = [words.value, reading.value];
  const pasted = useSignal("");
  useLayoutEffect(() => endImport, []);

  const read = (event: Event) => {
    event.preventDefault();
    const source = pasted.value.trim() ? { name: w.pasted, text: pasted.value } : lastSource.value;
    if (source) void importText(source);
  };
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const file = input.files?.[0];
    if (file) importFile(file);
    // The same file may be chosen again, once it is mended.
    input.value = pasted.value = "";
  };
  return (
    <Dialog title={w.openTitle}>
      {state?.kind === "busy" && <p role="status">{w.reading}</p>}
      {state?.kind === "failed" && <Failure text={state.cause} />}
      {state?.kind === "listed" && <ProblemList source={state.source} listing={state.listing} />}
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
            value={pasted.value}
            onInput={(event) => (pasted.value = event.currentTarget.value)}
          />
        </label>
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
      <Checkbox
        label={`${w.ignoreCase} (--case same)`}
        value={options.letterCase === "same"}
        onChange={(isSame) => set({ letterCase: isSame ? "same" : "" })}
      />
      <Checkbox
        label={`${w.distinctCase} (--case distinct)`}
        value={options.letterCase === "distinct"}
        onChange={(isDistinct) => set({ letterCase: isDistinct ? "distinct" : "" })}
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
