/** The game as files and links. */

import { ask } from "../engine/client";
import type { SvgOptions } from "../engine/protocol";
import type { Game, Position } from "../model/position";
import { encode } from "../model/record";
import { titleOf } from "../text/describe";

/** A problem that `solveur` reads, then a comment with the rest of the game, such as its locks. */
function fileText(game: Game): string {
  return `${problemText(game.position)}# ${encode(game)}\n`;
}

export function problemText(position: Position): string {
  return ask("write", { position, format: "text" });
}

export function shareLink(game: Game): string {
  return new URL(`#${encode(game)}`, location.href).href;
}

/** The link for e2.bucas.name, unless that viewer cannot show the rules or the colours. */
export function bucasLink({ position }: Game): string | undefined {
  try {
    return ask("write", { position, format: "bucas" }).trim();
  } catch {
    return undefined;
  }
}

export function saveText(game: Game): void {
  download(game, "txt", new Blob([fileText(game)], { type: "text/plain" }));
}

export function saveSvg(game: Game, options: SvgOptions): void {
  const svg = ask("write", { position: game.position, format: { svg: options } });
  download(game, "svg", new Blob([svg], { type: "image/svg+xml" }));
}

function download({ name }: Game, suffix: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = `${titleOf(name).replace(/\.\w{1,4}$/, "") || "puzzle"}.${suffix}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
