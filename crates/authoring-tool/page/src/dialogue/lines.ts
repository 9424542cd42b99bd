// Searching and rewriting the dialogue as a whole.

import type { Belief, Doc, Line } from "../api";
import { set } from "../model/pointer";
import { compact, detailed, folded } from "../model/text";

export const NO_LINES: Line[] = [];

export function languagesOf(lines: Line[]): string[] {
  return [...new Set(lines.flatMap((line) => Object.keys(line.translations ?? {})))];
}

/** The positions of the lines that have every word of a search, in any column or language. */
export function matching(lines: Line[], search: string): number[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return lines.flatMap(({ from, to, meaning, style, text, id, translations }, index) => {
    if (words.length === 0) return index;
    const all = [from, to, meaning, style, text, id, ...Object.values(translations ?? {})]
      .join("\n")
      .toLowerCase();
    return words.every((word) => all.includes(word)) ? index : [];
  });
}

/** Renames a state in every line, and wherever a character starts in it. */
export function renameState(doc: Doc, id: string, name: string): Doc {
  const renamed = <T>(state: T): T | string => (folded(state) === id ? name : state);
  const line = (it: Line): Line =>
    folded(it.from) === id || folded(it.to) === id
      ? { ...it, from: renamed(it.from), to: renamed(it.to) }
      : it;
  function belief(it: Belief): Belief {
    const full = detailed(it);
    const isStart = folded(full.belief).startsWith("dialoguestate(") && folded(full.value) === id;
    return isStart ? compact({ ...full, value: name }) : it;
  }
  const characters = doc.characters?.map((it) => set(it, "/beliefs", it.beliefs?.map(belief)));
  return set({ ...doc, dialogue: doc.dialogue?.map(line) }, "/characters", characters);
}
