// What the schema does not say: friendlier labels, which names others refer to, and which fields come first.

import type { Field } from "../model/schema";
import { titled } from "../model/text";

/** Looks up `Owner.key`, and then `key`. */
function hint<T>(table: Record<string, T>, { owner, key }: Field): T | undefined {
  return table[`${owner}.${key}`] ?? table[key];
}

const LABELS: Record<string, string> = {
  "Scenario.name": "Title",
  "Scenario.fatima": "Format",
  "Scenario.opening": "Opening scene",
  "Scenario.actions": "Actions that take time",
  "Character.is": "Kinds",
  "Character.at": "Starts at",
  "Needs.without": "Its needs",
  "Scene.beats": "Lines",
  "Beat.then": "And then",
  "Beat.or": "An alternative",
  "Beat.set": "Effect",
  "Beat.like": "Typed as",
  "ReactionRule.on": "On",
  "Scenario.characters": "Cast",
  "Scenario.rules": "Rule sets",
  "Scenario.supplied": "Supplied by the game",
  "Scenario.$schema": "Schema",
  "Character.rules": "Rule sets",
  "AppraisalRule.event": "When",
  "WorldRule.event": "After",
  "Plan.conditions": "Precondition",
  "Line.from": "Current state",
  "Line.to": "Next state",
  "Line.text": "Utterance",
  "Em.rules": "Emotion rules",
  "MoodMachine.table": "Moods",
  on: "Trigger",
  temperament: "Dispositions",
  hap: "Plans",
  em: "Standards & features",
  kg: "Weight in kg",
  cm: "Height in cm",
  years: "Age",
};

export function labelOf(field: Field): string {
  return hint(LABELS, field) ?? titled(field.key);
}

/** The schema's description, unless that speaks of a syntax that the form hides. */
export function docOf(field: Field): string {
  if (isEvent(field) && field.doc.startsWith("A pattern")) {
    const self = field.owner === "WorldRule" ? "" : " `SELF` is the character.";
    return `\`*\` matches anything, and \`[name]\` keeps what it matches for the rest of the rule.${self}`;
  }
  if (field.key === "without") return "Those of the preset. Untick any that it does without.";
  return field.doc
    .replace(/^The title\.$/, "")
    .replace(/ ?`\{\}`[^.]*\./, "")
    .replace("Each is `left OP right`", "Each compares two things with =, !=, <, <=, > or >=");
}

const NOUNS: Record<string, string> = {
  "Scenario.kinds": "kind",
  Extras: "group of extras",
  ReactionRule: "reaction",
  ReactionEmotion: "emotion",
  StyleRule: "style",
  Timing: "action",
  Beat: "line",
  is: "kind",
  includes: "file",
  like: "example",
  DetailedBelief: "belief",
  PlanGoal: "goal",
  PastStep: "step",
  Past: "past episode",
  MoodRow: "mood",
  NeedReaction: "reaction",
  conditions: "condition",
  until: "condition",
  context: "condition",
  knows: "agent",
  supplied: "pattern",
  without: "motivation",
  "Needs.start": "change",
  heeds: "pattern",
  mood: "emotion",
  "MoodMachine.start": "emotion",
  consolidate_on: "pattern",
};

/** What one item of a list or a map is called. */
export function nounOf(field: Field): string {
  const item = "item" in field.shape ? field.shape.item : field.shape;
  if (item.kind === "record") {
    return (
      NOUNS[`${field.owner}.${field.key}`] ?? NOUNS[item.name] ?? titled(item.name).toLowerCase()
    );
  }
  const words = titled(field.key).toLowerCase();
  return hint(NOUNS, field) ?? (words.endsWith("s") ? words.slice(0, -1) : "entry");
}

const REFERRED_TO = [
  "Character.name",
  "Character.handle",
  "Scene.name",
  "Scenario.places",
  "NamedCondition.name",
  "Exchange.name",
];

/** Whether a field brings in a name that the rest of the story uses. */
export function isReferredTo({ owner, key }: Field): boolean {
  return REFERRED_TO.includes(`${owner}.${key}`);
}

/** Whether a field that the schema has as plain text holds names, and so can be completed. */
export function isCode(field: Field): boolean {
  return (
    isConditions(field) || ["senses", "is", "resets", "kind", "go", "opening"].includes(field.key)
  );
}

/** Whether a field holds sentences, and so grows with them. */
export function isProse({ key }: Field): boolean {
  return ["text", "choice", "narration", "words", "description", "translations"].includes(key);
}

export function isConditions(field: Field): boolean {
  return ["conditions", "until", "context"].includes(field.key);
}

export function isEvent(field: Field): boolean {
  return field.key === "event" || field.key === "unless";
}

/** The optional fields that a form always shows. The others wait behind a button until they are used. */
export const USUAL: Record<string, string[]> = {
  Scenario: [
    "name",
    "description",
    "player",
    "rules",
    "places",
    "clock",
    "trust",
    "actions",
    "phrases",
    "patterns",
  ],
  Character: [
    "rules",
    "offstage",
    "knows",
    "mood",
    "beliefs",
    "goals",
    "emotions",
    "temperament",
    "attitudes",
    "identities",
    "memories",
    "emotional_memory",
    "needs",
  ],
  Temperament: ["thresholds", "decay_rates"],
  EmotionalMemory: ["senses", "appraises"],
  Needs: ["preset", "without", "body", "reactions"],
  Level: ["min", "regulation"],
  Regulation: ["when", "per_hour"],
  Motivation: ["level"],
  AppraisalRule: ["name", "conditions", "variables"],
  DecisionRule: ["name", "target", "priority", "conditions"],
  ImportanceRule: ["name", "conditions"],
  Exchange: ["description", "conditions", "influences"],
  Influence: ["conditions"],
  PlanGoal: ["until", "priority", "success", "failure", "initial"],
  Plan: ["conditions", "order", "steps"],
  Step: [],
  Beat: [],
  ReactionRule: ["on", "conditions"],
  Extras: ["at", "variety"],
  Trigger: [],
  Standard: ["name", "conditions"],
  EmotionRule: ["name", "on", "conditions", "target"],
  Automaton: [],
  Line: ["meaning", "style"],
};

/** What a new item starts as, where blank fields would be a poor start. */
export const STARTS: Record<string, object> = {
  AppraisalRule: { event: "Event(Action-End, [s], *, SELF)" },
  WorldRule: { event: "Event(Action-End, [s], *, [t])" },
  NeedReaction: { event: "Event(Action-End, SELF, *, *)" },
  Memory: { event: "Event(Action-End, SELF, Arrive, -)" },
  Goal: { significance: 5, likelihood: 0.5 },
  Emotion: { intensity: 5 },
  ImportanceRule: { target: "[t]", value: 10 },
  Exchange: { target: "[t]", steps: ["Propose", "Answer"], influences: [{ mode: "-", value: 5 }] },
  Extras: { count: 10 },
  Beat: { text: "" },
  ReactionRule: { feel: [{ emotion: "Joy", intensity: 5 }] },
  ReactionEmotion: { intensity: 5 },
  Timeout: { after: 3 },
  Variable: { desirability: 5 },
  Step: { action: "" },
  Body: { kg: 60, cm: 165, years: 30 },
};
