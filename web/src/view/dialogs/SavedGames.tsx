import { useSignal } from "@preact/signals";
import { Trash2 } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { placedPieces } from "../../model/position";
import { gameId, openGame } from "../../state/history";
import { forget, load, type SavedGame, savedAt, savedIds } from "../../state/saved-games";
import { language } from "../../state/settings";
import { words } from "../../text";
import { boardName, titleOf } from "../../text/describe";
import { Button } from "../Button";

/** The other games that this browser keeps. */
export function SavedGames() {
  const w = words.value;
  const ids = useSignal(savedIds().filter((id) => id !== gameId.value));
  const games = useMemo(() => ids.value.flatMap((id) => load(id) ?? []), [ids.value]);
  if (games.length === 0) return null;

  const resume = (saved: SavedGame) => {
    openGame((load(saved.id) ?? saved).game, saved.id);
  };
  const remove = ({ id, game }: SavedGame) => {
    if (!confirm(w.confirmForget(titleOf(game.name)))) return;
    forget(id);
    ids.value = ids.value.filter((other) => other !== id);
  };
  return (
    <>
      <h3>{w.savedGames}</h3>
      <ul class="rows">
        {games.map((saved) => (
          <li key={saved.id}>
            <button type="button" class="choice" onClick={() => resume(saved)}>
              <span>
                <strong>{titleOf(saved.game.name)}</strong>
                <small>{details(saved)}</small>
              </span>
            </button>
            <Button
              look="icon"
              icon={Trash2}
              label={w.forget(titleOf(saved.game.name))}
              onClick={() => remove(saved)}
            />
          </li>
        ))}
      </ul>
    </>
  );
}

function details({ id, game: { position } }: SavedGame): string {
  const date = new Date(savedAt(id)).toLocaleString(language.value, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const placed = words.value.placedOf(placedPieces(position).length, position.pieces.length);
  return [boardName(position.board), placed, date].join(" · ");
}
