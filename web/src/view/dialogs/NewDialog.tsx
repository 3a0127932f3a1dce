import { ask } from "../../engine/client";
import { EXAMPLES, type Example } from "../../model/examples";
import { newGame } from "../../model/position";
import { openGame } from "../../state/history";
import { words } from "../../text";
import { boardName } from "../../text/describe";
import { Dialog } from "./Dialog";
import { GenerateForm } from "./GenerateForm";
import { Thumbnail } from "./Thumbnail";

export function NewDialog() {
  const w = words.value;
  const start = (example: Example) => {
    openGame(newGame(w.examples[example], ask("generate", EXAMPLES[example])));
  };
  return (
    <Dialog title={w.newTitle}>
      <h3>{w.examplesTitle}</h3>
      <div class="choices examples">
        {(Object.keys(EXAMPLES) as Example[]).map((example) => (
          <button key={example} type="button" class="choice" onClick={() => start(example)}>
            <Thumbnail board={EXAMPLES[example].board} />
            <span>
              <strong>{w.examples[example]}</strong>
              <small>{boardName(EXAMPLES[example].board)}</small>
            </span>
          </button>
        ))}
      </div>
      <h3>{w.generateTitle}</h3>
      <GenerateForm />
    </Dialog>
  );
}
