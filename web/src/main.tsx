/**
 * `model` is plain data, `engine` calls Rust, `state` holds the signals and the commands, `input`
 * turns events into commands, and `view` draws. Each imports only from those before it.
 */

import { effect } from "@preact/signals";
import { render } from "preact";
import { setEngineLanguage } from "./engine/client";
import { preventScrollingDuringDrags } from "./input/drag";
import { keepFocusWithin } from "./input/focus";
import { onPageKey } from "./input/keyboard";
import { acceptDropsAndPastes } from "./input/transfer";
import { gameName, persistHistory } from "./state/history";
import { followLinks } from "./state/importing";
import { closeJobOnMove } from "./state/jobs/job";
import { notice } from "./state/notices";
import { language, theme } from "./state/settings";
import { watchPosition } from "./state/verdict";
import { titleOf } from "./text/describe";
import { App } from "./view/App";
import { printInto } from "./view/PrintSheet";
import "./styles/index.css";

const section = (id: string) => Object.assign(document.createElement("div"), { id });
const [app, sheet] = [section("app"), section("sheet")];
document.body.replaceChildren(app, sheet);

effect(() => {
  document.title = `${titleOf(gameName.value)} · solveur`;
  document.documentElement.dataset.theme = theme.value;
});
effect(() => {
  document.documentElement.lang = language.value;
  setEngineLanguage(language.value);
  // A notice is already worded, in the former language.
  notice.value = null;
});
persistHistory();
followLinks();
watchPosition();
closeJobOnMove();
acceptDropsAndPastes();
preventScrollingDuringDrags();
keepFocusWithin(app);
addEventListener("keydown", onPageKey);
printInto(sheet);
render(<App />, app);
