import { expect, test } from "vitest";
import schema from "../../../../../docs/scenario.schema.json";
import { CARD, layOut, statesOf } from "../dialogue/layout";
import { matching, renameState } from "../dialogue/lines";
import { USUAL } from "../form/hints";
import { begin, record, travel } from "./history";
import { trail, viewOf } from "./places";
import { child, get, set } from "./pointer";
import {
  blank,
  defaultIn,
  fieldsTo,
  rangeIn,
  readSchema,
  type RecordShape,
  type Schema,
  type Shape,
} from "./schema";
import { CONVERSATION } from "./templates";
import { compact, detailed, eventParts, tokens } from "./text";

const root = readSchema(schema as Schema);
const starter = { fatima: 1, ...CONVERSATION };

function records(shape: Shape, seen = new Set<Shape>()): RecordShape[] {
  if (shape.kind !== "record") return "item" in shape ? records(shape.item, seen) : [];
  if (seen.has(shape)) return [];
  seen.add(shape);
  return [shape, ...shape.fields.flatMap((it) => records(it.shape, seen))];
}

test("an edit shares what it leaves alone, and takes any key", () => {
  const edited = set(starter, "/characters/1/temperament/thresholds/Joy", 2);
  expect(edited.characters?.[1]?.temperament).toEqual({ thresholds: { Joy: 2 } });
  expect(edited.characters?.[0]).toBe(starter.characters?.[0]);
  expect(set(starter, "/absent/deeper", undefined)).toBe(starter);
  expect(set([1, 2, 3], "/1", undefined)).toEqual([1, 3]);
  for (const key of ["a/b~1", "__proto__", ""]) {
    expect(get({}, child("", key))).toBeUndefined();
    expect(Object.entries(set({}, child("", key), 1))).toEqual([[key, 1]]);
  }
});

test("a run of typing is one step, until a pause or another field", () => {
  const edits = [
    ["a", 0],
    ["a", 500],
    ["a", 5000],
    ["b", 5001],
  ] as const;
  const history = edits.reduce(
    (it, [key, time], at) => record(it, at + 1, key, { key, time }),
    begin(0),
  );
  expect(history.past.map((it) => it.value)).toEqual([0, 2, 3]);
  const [undone = history, route] = travel(history, "past") ?? [];
  expect([undone.now, route]).toEqual([3, "b"]);
  expect(travel(undone, "future")?.[0].now).toBe(4);
  expect(record(undone, 9, "", { key: "b", time: 5002 })).toMatchObject({
    future: [],
    past: { length: 3 },
  });
});

test("every record of the schema has a form, and the hints name only its keys", () => {
  const shapes = new Map(records(root).map((it) => [it.name, it.fields.map((field) => field.key)]));
  for (const [name, it] of Object.entries((schema as Schema).definitions ?? {})) {
    expect(shapes.get(name), name).toEqual(it.properties && Object.keys(it.properties));
  }
  for (const [name, keys] of Object.entries(USUAL))
    expect(shapes.get(name)).toEqual(expect.arrayContaining(keys));
  expect(blank(fieldsTo(root, "/timeouts/0").at(-1)?.shape ?? root)).toEqual({
    belief: "",
    after: 0,
  });
});

test("descriptions give ranges and defaults", () => {
  expect(rangeIn("Its mood, from -10 to 10.")).toEqual([-10, 10]);
  expect(defaultIn("What is left. Default: 0.5.")).toBe("0.5");
});

test("a place has a view and a name", () => {
  const place = "/rules/0/decisions/1/conditions/3";
  expect([place, "/timeouts/0", "/rules/0/name", "play"].map(viewOf)).toEqual([
    "decisions",
    "world",
    "scenario",
    "play",
  ]);
  expect(trail(root, starter, place)).toBe(
    "Rule sets › main › Decisions › rude when unhappy › Conditions › 4",
  );
});

test("half-typed text comes back as it was typed", () => {
  for (const text of ["Has([x", "a = ) [", "太郎(😀)", "Speak(*, -) >= -2.5\n"]) {
    expect(
      tokens(text)
        .map((it) => it.text)
        .join(""),
    ).toBe(text);
    expect(detailed(compact({ belief: text, value: text }))).toEqual({ belief: text, value: text });
  }
  expect(eventParts("Event(*, A, Say(b, c), [t])")).toEqual(["*", "A", "Say(b, c)", "[t]"]);
  expect(eventParts("Event(*, A, Say(b, [t])")).toBeUndefined();
});

test("a state is renamed in any spelling, and lines are found in any column", () => {
  const renamed = renameState(set(starter, "/dialogue/1/from", "ASKED"), "asked", "Shown");
  expect(matching(renamed.dialogue ?? [], "shown")).toEqual([0, 1, 2]);
  expect(matching(renamed.dialogue ?? [], "rude door")).toEqual([4]);
});

test.for([30, 2000])("no two cards overlap in a graph of %i lines", (count) => {
  const lines = Array.from({ length: count }, (_, at) => ({
    from: `s${at >> 1}`,
    to: `s${(at * 7) % (count / 2 + 5)}`,
    text: "",
  }));
  const states = statesOf(lines);
  const cards = [...layOut(states)].map(([id, at]) => ({
    ...at,
    height: states.get(id)?.height ?? 0,
  }));
  const covered = cards.filter((a) =>
    cards.some(
      (b) => a !== b && Math.abs(a.x - b.x) < CARD.width && b.y >= a.y && b.y < a.y + a.height,
    ),
  );
  expect([cards.length, covered]).toEqual([states.size, []]);
});
