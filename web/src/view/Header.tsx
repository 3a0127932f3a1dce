import { CircleHelp, Download, FolderOpen, Plus, Redo2, Scale, Undo2 } from "lucide-preact";
import { type DialogName, dialog } from "../state/dialog";
import { board, canRedo, canUndo, gameName } from "../state/history";
import { redo, undo } from "../state/play";
import { words } from "../text";
import { boardName, titleOf } from "../text/describe";
import { Button } from "./Button";

const opener = (name: DialogName) => () => {
  dialog.value = name;
};

export function Header() {
  const w = words.value;
  return (
    <header>
      <div class="logo" aria-hidden="true" />
      <div class="title">
        <h1>{titleOf(gameName.value) || "solveur"}</h1>
        <p>{boardName(board.value)}</p>
      </div>
      <div class="menu">
        <Button icon={Plus} label={w.newGame} onClick={opener("new")} />
        <Button icon={FolderOpen} label={w.open} onClick={opener("open")} />
        <Button icon={Download} label={w.share} onClick={opener("share")} />
        <Button icon={Scale} label={w.rules} onClick={opener("rules")} />
      </div>
      <div class="history">
        <Button
          look="icon"
          icon={Undo2}
          label={w.undo}
          shortcut="Ctrl+Z"
          disabled={!canUndo.value}
          onClick={undo}
        />
        <Button
          look="icon"
          icon={Redo2}
          label={w.redo}
          shortcut="Ctrl+Y"
          disabled={!canRedo.value}
          onClick={redo}
        />
        <Button look="icon" icon={CircleHelp} label={w.help} onClick={opener("help")} />
      </div>
    </header>
  );
}
