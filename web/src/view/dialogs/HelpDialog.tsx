import { LANGUAGES } from "../../engine/protocol";
import { board } from "../../state/history";
import { language, THEMES, theme } from "../../state/settings";
import { words } from "../../text";
import { goalOf } from "../../text/describe";
import { Select } from "../fields";
import { Dialog } from "./Dialog";
import { Legend } from "./Legend";

const LANGUAGE_NAMES = { en: "English", fr: "Français" };
const SOLVER_TOPICS = ["question", "hint", "finish", "count", "optimise"] as const;

export function HelpDialog() {
  const w = words.value;
  return (
    <Dialog title={w.help}>
      <div class="fields">
        <Select
          label={w.language}
          choices={LANGUAGES}
          names={LANGUAGE_NAMES}
          value={language.value}
          onChange={(next) => (language.value = next)}
        />
        <Select
          label={w.theme}
          choices={THEMES}
          names={w.themes}
          value={theme.value}
          onChange={(next) => (theme.value = next)}
        />
      </div>
      <p>{goalOf(board.value)}</p>
      <p>{w.pointerHelp}</p>
      <p>{w.touchHelp}</p>
      <h3>{w.marksTitle}</h3>
      <Legend />
      <h3>{w.solver}</h3>
      <dl class="terms">
        {SOLVER_TOPICS.map((topic) => (
          <div key={topic}>
            <dt>{w[topic]}</dt>
            <dd>{w.solverHelp[topic]}</dd>
          </div>
        ))}
      </dl>
      <h3>{w.keyboard}</h3>
      <dl class="terms">
        {w.keys.map(([keys, effect]) => (
          <div key={keys}>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
