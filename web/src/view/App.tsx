import { X } from "lucide-preact";
import { dialog } from "../state/dialog";
import { isSaved } from "../state/history";
import { announcement, notice } from "../state/notices";
import { words } from "../text";
import { Button } from "./Button";
import { Stage } from "./board/Stage";
import { ColoursDialog } from "./dialogs/ColoursDialog";
import { HelpDialog } from "./dialogs/HelpDialog";
import { NewDialog } from "./dialogs/NewDialog";
import { OpenDialog } from "./dialogs/OpenDialog";
import { RulesDialog } from "./dialogs/RulesDialog";
import { ShareDialog } from "./dialogs/ShareDialog";
import { Ghost } from "./Ghost";
import { Header } from "./Header";
import { Solver } from "./solver/Solver";
import { Status } from "./solver/Status";
import { TileDefinitions } from "./Tile";
import { Tools } from "./Tools";
import { Tray } from "./Tray";

const DIALOGS = {
  new: NewDialog,
  open: OpenDialog,
  share: ShareDialog,
  rules: RulesDialog,
  help: HelpDialog,
};

export function App() {
  return (
    <>
      <TileDefinitions />
      <Header />
      <main>
        <Stage />
        <Tools />
        <Status />
        <Solver />
        <Tray />
        <Notices />
      </main>
      <Ghost />
      <CurrentDialog />
    </>
  );
}

function CurrentDialog() {
  const open = dialog.value;
  if (typeof open !== "string") return open && <ColoursDialog edited={open} />;
  const Named = DIALOGS[open];
  return <Named />;
}

function Notices() {
  const shown = notice.value;
  return (
    <div class="notices" aria-live="polite">
      <p class="unseen" data-testid="announcement" key={announcement.value.serial}>
        {announcement.value.text}
      </p>
      {!isSaved.value && <p class="notice error">{words.value.notSaved}</p>}
      {shown && (
        <div class={`notice ${shown.tone}`} data-testid="notice">
          <p>{shown.text}</p>
          <Button
            look="icon"
            icon={X}
            label={words.value.close}
            onClick={() => (notice.value = null)}
          />
        </div>
      )}
    </div>
  );
}
