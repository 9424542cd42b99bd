// Run where the package has been installed from its archive.

import assert from "node:assert/strict";
import { test } from "node:test";
import { check, FatimaError, open } from "fatima-toolkit";

const ANN = "character Ann\n  on Insult feel Anger 5\n";
const ask = (story, belief) => story.request({ op: "ask", who: "Ann", belief }).value;

test("a story with an include opens, and a save goes on in another", async () => {
  const files = { "a.fatima": "story Zoë 😀\nplayer Ann\ninclude b/c.fatima\n", "b/c.fatima": ANN };
  const [story, other] = await Promise.all([open(files, { seed: 2n ** 64n - 1n }), open(files)]);
  assert.deepEqual([story.title, story.player, story.warnings], ["Zoë 😀", "Ann", []]);
  story.request({ op: "perceive", event: "Event(Action-End, Bo, Insult, Ann)" });
  assert.equal(ask(other, "StrongestEmotion(SELF)"), "-");
  assert.deepEqual(other.load(story.save()), []);
  assert.equal(ask(other, "StrongestEmotion(SELF)"), "Anger");
  assert.equal(ask(other, "Random(0, 1000000)"), ask(story, "Random(0, 1000000)"));
  assert.throws(() => other.load(new Uint8Array([1, 2, 3])), FatimaError);
});

test("mistakes come with their places", async () => {
  const files = { "a.fatima": `${ANN}scene A\n  go Bee\n` };
  await assert.rejects(open(files), /a\.fatima:4/);
  assert.deepEqual(
    (await check(files)).map((found) => [found.severity, found.line]),
    [["error", 4]],
  );
  assert.deepEqual(
    (await check({ "a.fatima": `${ANN}  do Wave when Hapy(SELF)\n` })).at(-1).line,
    3,
  );
  await assert.rejects(open({ "a.fatima": ANN }, { seed: -1 }), /whole number/);
  await assert.rejects(open({ "a.fatima": ANN }, { metaBeliefs: { Mood: { arity: 1 } } }), /Mood/);
});

test("functions answer as meta-beliefs, and cannot break the scenario", async () => {
  const lost = new Error("no map");
  const answers = {
    Who: (who) => who,
    Half: () => 0.5,
    Yes: () => true,
    Nothing: () => undefined,
    Throws: () => assert.fail(lost),
    Later: async () => 1,
    Open: () => "[x]",
    Again: () => ask(story, "Mood(SELF)"),
    Endless: () => answers.Endless(),
  };
  const metaBeliefs = { Game: { arity: 1, compute: (who, what) => answers[what](who) } };
  const story = await open({ "a.fatima": ANN }, { metaBeliefs });
  assert.throws(() => ask(story, "Game(Throws)"), { name: "FatimaError", cause: lost });
  assert.throws(() => ask(story, "Game(Later)"), /no promise/);
  assert.throws(() => ask(story, "Game(Open)"), /not one value/);
  assert.throws(() => ask(story, "Game(Again)"), /its own meta-beliefs/);
  assert.throws(() => ask(story, "Game(Endless)"), /call stack/);
  const values = ["Who", "Half", "Yes", "Nothing"].map((what) => ask(story, `Game(${what})`));
  assert.deepEqual(values, ["Ann", "0.5", "True", "-"]);
});

test("a deep or runaway rule is an error, and the scenario goes on", async () => {
  const nested = (depth, inner) => `${"F(".repeat(depth)}${inner}${")".repeat(depth)}`;
  const beliefs = Array.from({ length: 60 }, (_, at) => `  Has(${at})\n`).join("");
  const script = `${ANN}${beliefs}  values [x] by 1 when SI([x]) > 0 and ${nested(120, "[x]")} = 1
  values [x] by 1 when Math(Math(SI([x]), Plus, 1), Plus, 1) > 0
  do Count when Has([a]) and Has([b]) and Has([c]) and Has([d]) and Has([e]) and Has([f])
`;
  const story = await open({ "a.fatima": script }, { workLimit: 3_000_000 });
  for (const request of [
    { op: "ask", who: "Ann", belief: "SI(Bo)" },
    { op: "ask", who: "Ann", belief: `${"Math(".repeat(120)}SI(Bo)${", Plus, 1)".repeat(120)}` },
    { op: "ask", who: "Ann", belief: nested(100_000, "x") },
    { op: "decide", who: "Ann" },
    { op: "explain", who: "Ann" },
    { op: "load", snapshot: JSON.parse(`${"[".repeat(2000)}${"]".repeat(2000)}`) },
  ]) {
    assert.throws(() => story.request(request), FatimaError, JSON.stringify(request).slice(0, 80));
    assert.equal(ask(story, "Has(7)"), "True");
  }
  const stairs = Array.from({ length: 3000 }, (_, at) => `${" ".repeat(at + 1)}* Up`).join("\n");
  await assert.rejects(open({ "a.fatima": `${ANN}scene A\n${stairs}\n` }), FatimaError);
});
