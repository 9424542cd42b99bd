import { expect, test } from "vitest";
import schema from "../../../../../docs/scenario.schema.json";
import { CARD, layOut, statesOf } from "../dialogue/layout";
import { arrowsOf, hiddenBy, hitsIn } from "../dialogue/lines";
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
import { compact, detailed, eventParts, numberIn, tokens, withShortNumbers } from "./text";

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

test("a comma sets off thousands or decimals, and long decimals are cut", () => {
  const typed = ["1,200", "-12,345.5", "1,2", "0,125", "−3", "1,2,3", " "];
  expect(typed.map(numberIn)).toEqual([1200, -12345.5, 1.2, 0.125, -3, NaN, NaN]);
  expect(withShortNumbers("Mood(A1) = -1.2345678901 and 0.000012345678, 3.14")).toBe(
    "Mood(A1) = -1.235 and 0.00001235, 3.14",
  );
});

test("a search ranks the very text first, folds accents, and looks in every column", () => {
  const texts = ["Café 12, please", "A cafe 1 stop", "Café 1", "1 café"];
  const lines = texts.map((text, at) => ({ from: `S${at}`, to: "End", text }));
  const arrows = arrowsOf(lines);
  const hits = (search: string) => hitsIn(statesOf(arrows), arrows, search);
  expect(hits("CAFE 1").map((it) => it.line)).toEqual([2, 1, 0, 3]);
  expect(hits("s3")).toMatchObject([{ state: "s3" }]);
  expect(hiddenBy(starter.dialogue ?? [], "rude door").size).toBe(4);
});

test.for([12, 30, 100, 2000])("in a graph of %i lines, nothing runs behind a card", (count) => {
  const lines = Array.from({ length: count }, (_, at) => ({
    from: `s${Math.floor(at ** 0.9 / 2)}`,
    to: `s${(at * 7) % (count / 2 + 5)}`,
    text: "",
  }));
  const states = statesOf(arrowsOf(lines));
  const { places, links } = layOut(states);
  const cards = [...places].map(([id, at]) => ({ ...at, height: states.get(id)?.height ?? 0 }));
  const inBox = (left: number, top: number, right: number, bottom: number) =>
    cards.filter(
      ({ x, y, height }) => x < right && x + CARD.width > left && y < bottom && y + height > top,
    );
  expect(cards.length).toBe(states.size);
  for (const { x, y, height } of cards)
    expect(inBox(x, y, x + CARD.width, y + height)).toHaveLength(1);
  expect(links.length).toBeGreaterThan(count / 4);
  for (const { points } of links) {
    points.slice(1).forEach((b, at) => {
      const a = points[at] ?? b;
      const box = [
        Math.min(a.x, b.x),
        Math.min(a.y, b.y),
        Math.max(a.x, b.x),
        Math.max(a.y, b.y),
      ] as const;
      expect(inBox(...box)).toEqual([]);
    });
  }
});
