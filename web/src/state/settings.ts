/** The player's preferences, which the browser keeps. */

import { effect, type Signal, signal } from "@preact/signals";
import { LANGUAGES, METHODS } from "../engine/protocol";
import { sharedStore } from "./browser-store";

/** One of a few words, kept under a key of its own. An unknown word reads as the default. */
function setting<const T extends string>(key: string, choices: readonly T[], usual: T): Signal<T> {
  const stored = sharedStore.get(`setting:${key}`);
  const value = signal(choices.find((choice) => choice === stored) ?? usual);
  let last = value.peek();
  effect(() => {
    if (value.value !== last) sharedStore.set(`setting:${key}`, value.value);
    last = value.value;
  });
  return value;
}

export const THEMES = ["system", "light", "dark"] as const;
export const OPTIMISE_SECONDS = ["10", "60", "600", "3600"] as const;

const browserLanguage = navigator.language.startsWith("fr") ? "fr" : "en";

export const language = setting("language", LANGUAGES, browserLanguage);
export const theme = setting("theme", THEMES, "system");
export const optimiseMethod = setting("optimise-method", METHODS, "beam");
export const optimiseSeconds = setting("optimise-seconds", OPTIMISE_SECONDS, "10");
