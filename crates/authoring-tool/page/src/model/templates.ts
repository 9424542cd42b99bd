// Ready-made rules for what nearly every scenario needs.

import type { DecisionRule, Doc, Timeout, WorldRule } from "../api";

const SAY: DecisionRule = {
  name: "say any plain line",
  action: "Speak([cs], [ns], [meaning], -)",
  target: "[t]",
  conditions: [
    "Has(Floor) = SELF",
    "DialogueState([t]) = [cs]",
    "ValidDialogue([cs], [ns], [meaning], -) = True",
  ],
};

const RUDE: DecisionRule = {
  name: "rude when unhappy",
  action: "Speak([cs], [ns], [meaning], Rude)",
  target: "[t]",
  priority: 2,
  conditions: [
    "Has(Floor) = SELF",
    "DialogueState([t]) = [cs]",
    "ValidDialogue([cs], [ns], [meaning], Rude) = True",
    "Mood(SELF) < 0",
  ],
};

const TURNS: WorldRule = {
  event: "Event(Action-End, [s], Speak(*, [ns], *, *), [t])",
  effects: [
    { belief: "DialogueState([s])", value: "[ns]", observer: "[t]" },
    { belief: "Has(Floor)", value: "[t]" },
  ],
};

const SILENCE: Timeout = {
  belief: "Has(Floor)",
  after: 3,
  unless: "Event(Action-End, [holder], Speak(*, *, *, *), *)",
  effects: [{ belief: "Has(Floor)", value: "[other]" }],
};

/** By the name of the record that each is one of. */
export const TEMPLATES: Record<string, Record<string, object>> = {
  DecisionRule: { "Say any plain line": SAY, "Be rude when unhappy": RUDE },
  WorldRule: { "Take turns speaking": TURNS },
  Timeout: { "Pass the floor after a silence": SILENCE },
};

/** Two characters who can talk, for a scenario that has nothing in it yet. */
export const CONVERSATION: Partial<Doc> = {
  player: "Player",
  characters: [
    { name: "Ann", beliefs: ["Has(Floor) = Ann", "DialogueState(Player) = Start"] },
    { name: "Player", beliefs: ["Has(Floor) = Ann"] },
  ],
  rules: [
    {
      name: "main",
      decisions: [SAY, RUDE],
      appraisal: [
        {
          name: "insults hurt",
          event: "Event(Action-End, [s], Speak(*, *, Insult, *), SELF)",
          variables: [{ desirability: -5 }],
        },
      ],
    },
  ],
  world: [TURNS],
  dialogue: [
    { from: "Start", to: "Asked", text: "I painted this myself. What do you think?" },
    { from: "Asked", to: "Judged", text: "I like the sky." },
    { from: "Asked", to: "Judged", meaning: "Insult", text: "Is it the right way up?" },
    { from: "Judged", to: "End", text: "Then it is yours." },
    { from: "Judged", to: "End", style: "Rude", text: "The door is behind you." },
  ],
};
