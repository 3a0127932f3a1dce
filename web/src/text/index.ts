import { computed } from "@preact/signals";
import { language } from "../state/settings";
import { en } from "./en";
import { fr } from "./fr";

export const TRANSLATIONS = { en, fr };

/** The page's words, in the chosen language. */
export const words = computed(() => TRANSLATIONS[language.value]);
