/** A file dropped, or text pasted, anywhere on the page. */

import { importFile, importPasted } from "../state/importing";

export function acceptDropsAndPastes(): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("paste", (event) => take(event, event.clipboardData));
}

function take(event: Event, data: DataTransfer | null): void {
  const [file, text] = [data?.files[0], data?.getData("text/plain")];
  const isForField = event.target instanceof Element && event.target.matches("input, textarea");
  if (isForField && !(file && event.type === "drop")) return;
  event.preventDefault();
  // A spreadsheet puts a picture of its cells beside their text.
  if (file && (event.type === "drop" || !text)) importFile(file);
  else if (text) importPasted(text);
}
