// What a field can complete: the engine's words, and those that the scenario already uses.

import type { Doc } from "../api";
import type { Reference } from "../protocol";
import { get } from "./pointer";
import { detailed, eventParts, folded, shown } from "./text";

export type WordKind =
  | "belief"
  | "meta"
  | "character"
  | "state"
  | "meaning"
  | "style"
  | "emotion"
  | "goal"
  | "action"
  | "setting"
  | "constant"
  | "variable";

export interface Word {
  label: string;
  kind: WordKind;
  params?: string[];
  doc?: string;
}

const CONSTANTS: Word[] = [
  { label: "SELF", kind: "constant", doc: "The character whose rule or belief this is." },
  { label: "True", kind: "constant" },
  { label: "False", kind: "constant" },
];

/** The variables that occur anywhere in the rule around a place. */
function variablesAround(doc: Doc, at: string): string[] {
  const rule = /^\/(rules\/\d+\/\D+|world\/|timeouts\/)\d+/.exec(at)?.[0];
  const used = JSON.stringify((rule && get(doc, rule)) ?? "").match(
    /\[[\p{L}_][\p{L}\p{N}_-]*\]/gu,
  );
  return [...(used ?? []), ...(at.startsWith("/timeouts") ? ["[holder]", "[other]"] : [])];
}

function used(doc: Doc, kind: WordKind, at: string): unknown[] {
  const { characters = [], dialogue = [], rules = [], world = [], timeouts = [] } = doc;
  const plans = rules.flatMap((set) => set.hap?.plans ?? []);
  const steps = plans.flatMap((plan) => plan.steps ?? []);
  switch (kind) {
    case "character":
      return characters.map((it) => it.name);
    case "state":
      return ["Start", ...dialogue.flatMap((line) => [line.from, line.to])];
    case "meaning":
    case "style":
      return dialogue.map((line) => line[kind]);
    case "goal":
      return [
        ...characters.flatMap((it) => it.goals ?? []).map((it) => it.name),
        ...plans.map((it) => it.goal),
      ];
    case "belief":
      return [
        ...characters.flatMap((it) => it.beliefs ?? []).map((it) => detailed(it).belief),
        ...[...world, ...timeouts].flatMap((it) => it.effects ?? []).map((it) => it.belief),
        ...steps.map((it) => it.belief),
        ...(doc.supplied ?? []),
      ];
    case "action":
      return [
        "Speak(*, *, *, *)",
        ...[...rules.flatMap((set) => set.decisions ?? []), ...steps].map((it) => it.action),
        ...world.map((it) => eventParts(String(it.event))?.[2]),
      ];
    case "variable":
      return variablesAround(doc, at);
    default:
      return [];
  }
}

export function wordsOf(kind: WordKind, doc: Doc, reference: Reference, at: string): Word[] {
  switch (kind) {
    case "meta":
      return reference.meta_beliefs.map(({ name, params, doc }) => ({
        label: name,
        kind,
        params,
        doc,
      }));
    case "emotion":
      return reference.emotions.map(({ name }) => ({ label: name, kind }));
    case "setting":
      return reference.settings.map(({ name, doc }) => ({ label: name, kind, doc }));
    case "constant":
      return CONSTANTS;
    default: {
      const labels = used(doc, kind, at).map(shown).filter(Boolean);
      return [...new Map(labels.map((label) => [folded(label), { label, kind }])).values()];
    }
  }
}
