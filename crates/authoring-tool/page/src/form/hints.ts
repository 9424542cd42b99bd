// What the schema does not say: friendlier labels, what to complete, and which fields come first.

import type { Field } from "../model/schema";
import { titled } from "../model/text";
import type { WordKind } from "../model/words";

/** Looks up `Owner.key`, and then `key`. */
function hint<T>(table: Record<string, T>, { owner, key }: Field): T | undefined {
  return table[`${owner}.${key}`] ?? table[key];
}

const LABELS: Record<string, string> = {
  "Scenario.name": "Title",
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
  return field.doc
    .replace(/^The title\.$/, "")
    .replace(/ ?`\{\}`[^.]*\./, "")
    .replace("Each is `left OP right`", "Each compares two things with =, !=, <, <=, > or >=");
}

const NOUNS: Record<string, string> = {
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
  if (item.kind === "record") return NOUNS[item.name] ?? titled(item.name).toLowerCase();
  const words = titled(field.key).toLowerCase();
  return hint(NOUNS, field) ?? (words.endsWith("s") ? words.slice(0, -1) : "entry");
}

export const CONDITION: WordKind[] = ["belief", "meta", "variable"];
export const AGENT: WordKind[] = ["character", "variable", "constant"];

const WORDS: Record<string, WordKind[]> = {
  conditions: CONDITION,
  until: CONDITION,
  context: CONDITION,
  senses: CONDITION,
  belief: ["belief"],
  beliefs: ["belief"],
  supplied: ["belief"],
  value: ["variable", "constant", "character", "state"],
  action: ["action"],
  actions: ["action"],
  "EmotionalMemory.praise": ["action"],
  goal: ["goal"],
  success: ["goal"],
  failure: ["goal"],
  setback: ["goal"],
  "Variable.target": [...AGENT, "goal"],
  "Line.from": ["state"],
  "Line.to": ["state"],
  "Line.meaning": ["meaning"],
  "Line.style": ["style"],
  settings: ["setting"],
  components: [],
  ...Object.fromEntries(
    ["target", "observer", "agent", "who", "subject", "responsible", "due_to"].map((key) => [
      key,
      AGENT,
    ]),
  ),
  ...Object.fromEntries(
    ["knows", "with", "attitudes", "perspective"].map((key) => [key, ["character"]]),
  ),
  ...Object.fromEntries(
    [
      "type",
      "emotion",
      "parent",
      "Memory.emotions",
      "thresholds",
      "decay_rates",
      "feelings",
      "combine",
      "drift",
    ].map((key) => [key, ["emotion"]]),
  ),
};

export function wordsFor(field: Field): WordKind[] {
  return hint(WORDS, field) ?? ["variable"];
}

export function isConditions(field: Field): boolean {
  return ["conditions", "until", "context"].includes(field.key);
}

export function isEvent(field: Field): boolean {
  return field.key === "event" || field.key === "unless";
}

/** The optional fields that a form always shows. The others wait behind a button until they are used. */
export const USUAL: Record<string, string[]> = {
  Scenario: ["name", "description", "player", "rules"],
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
  Needs: ["preset", "body", "reactions"],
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
  Exchange: { target: "[t]" },
  Timeout: { after: 3 },
  Variable: { desirability: 5 },
  Step: { action: "" },
  Body: { kg: 60, cm: 165, years: 30 },
};
