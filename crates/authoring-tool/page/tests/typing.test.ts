// What is typed stays as it was typed, and only what is picked or confirmed changes anything.

import { expect, test } from "vitest";
import { Author, eventually, longDialogue, STARTER, TAVERN } from "./harness";

/** Puts the cursor in a new condition of the first decision rule. */
async function inNewCondition(file: string | [string, object] = ["a.json", STARTER]) {
  const author = await Author.open(file);
  await author.view("Decisions");
  await author.button("Add condition").click();
  return author;
}

function suggested({ page }: Author) {
  return eventually(() => page.locator(".cm-completionLabel").allTextContents());
}

test("Enter keeps the text unless a suggestion was picked", async () => {
  const author = await inNewCondition();
  const { keyboard } = author.page;
  await keyboard.type("Mo");
  await suggested(author).toEqual(expect.arrayContaining([expect.stringMatching(/^Mood/)]));
  await author.page.waitForTimeout(150);
  await keyboard.press("Enter");
  await keyboard.type("Wants([t]) = Ale\n", { delay: 40 });
  const { rules } = await author.saved("a.json");
  expect(rules[0].decisions[0].conditions.slice(3, 5)).toEqual(["Mo", "Wants([t]) = Ale"]);
});

test("completing inside a word replaces all of it, with the rule's own variables", async () => {
  const author = await inNewCondition();
  const { page } = author;
  await page.keyboard.type("Has(Flor)");
  for (const key of ["ArrowLeft", "ArrowLeft", "Control+Space"]) await page.keyboard.press(key);
  await page.getByRole("option", { name: /^Floor/ }).click();
  await author.holds("Has(Floor)");

  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("Dialog");
  await suggested(author).toContain("DialogueState([t])");
  await suggested(author).not.toContain("DialogueState([s])");
});

test("a rule about one variable that tests another is warned about", async () => {
  const importance = [{ target: "[t]", value: 10, conditions: ["DialogueState([s]) = Start"] }];
  const author = await Author.open([
    "a.json",
    { ...STARTER, rules: [...(STARTER.rules ?? []), { name: "b", importance }] },
  ]);
  await author.view("Social importance");
  await author.sees("[t]", author.page.locator(".finding.warning"));
});

test("needs, features, axes, values, changes, foods and goals are completed", async () => {
  const author = await Author.open(TAVERN);
  await author.goTo("hunger wears on her");
  await author.button("Add condition").click();
  for (const [typed, word] of [
    ["NeedIntensity(Hun", "Hunger"],
    ["FeatureLevel(Sna", "Snappish"],
    ["MoodOnAxis(Ner", "Nerves"],
    ["DialogueState(You) = Str", "Street"],
  ] as const) {
    await author.page.keyboard.press("ControlOrMeta+a");
    await author.page.keyboard.type(typed);
    await suggested(author).toContain(word);
  }
  await author.view("Cast");
  await author.tab("Needs");
  await author.enter("Start", "Cons");
  await suggested(author).toContain("Consume");
  await author.page.keyboard.type("ume(Pi");
  await suggested(author).toContain("Pie");
  await author.view("Plans");
  await author.enter(author.field("Goal").first(), "Stop");
  await suggested(author).toContain("StopBrawl([x])");
});

test("a blank stays blank, and a thousand is a thousand", async () => {
  const author = await Author.open(["a.json", STARTER]);
  await author.view("Standards & features");
  await author.button("New standard").click();
  await author.saved("a.json");
  await author.page.reload();
  await author.field("Praise").click();
  await author.page.keyboard.type("5");
  await author.holds("5");
  await author.page.keyboard.press("Backspace");
  await author.page.keyboard.type("-2", { delay: 50 });
  await author.holds("-2");

  await author.view("World");
  await author.command("New timeout", "Add timeout");
  await author.enter(author.field("After"), "1,200");
  await author.sees("Read as 1200");
  expect((await author.saved("a.json")).timeouts[0].after).toBe(1200);
});

test("a card's state changes when it is confirmed", async () => {
  const author = await Author.open(["a.json", STARTER]);
  await author.goTo("Judged");
  await author.field("Current state").first().click();
  await author.page.keyboard.press("ControlOrMeta+a");
  await author.page.keyboard.type("Counter\n", { delay: 40 });
  await eventually(() => author.page.locator(".state header b").allTextContents()).toEqual([
    "Start",
    "Asked",
    "Judged",
    "Counter",
    "End",
  ]);
});

test("a search never hides the line that is being changed, and Enter goes to the next", async () => {
  const author = await Author.open(["a.json", { ...STARTER, dialogue: longDialogue(30) }]);
  const { page } = author;
  await author.view("Dialogue");
  await author.enter(page.getByLabel("Search lines"), "number 17,");
  await eventually(() => page.getByRole("rowheader").count()).toBe(1);
  await author.enter(author.field("Utterance"), "Something else");
  await page.keyboard.press("Enter");
  await eventually(() => page.getByRole("rowheader").allTextContents()).toEqual(["17", "18"]);
  await page.locator('[data-at="/dialogue/17/text"] :focus').waitFor();
  await author.sees("of 30 lines");
});

test("a new step has the cursor in its action", async () => {
  const author = await Author.open(["a.json", STARTER]);
  await author.view("Plans");
  await author.button("New plan").click();
  await author.button("Add step").click();
  await author.page.keyboard.type("Eat");
  expect((await author.saved("a.json")).rules[0].hap.plans[0].steps).toEqual([{ action: "Eat" }]);
});

test("a removal takes one thing, says so, and can be undone", async () => {
  const hap = { budget: 9, plans: [{ name: "nap", goal: "Rest" }] };
  const characters = [{ name: "Ann", emotional_memory: { personality: { openness: 0.5 } } }];
  const rules = [{ name: "main", hap }];
  const author = await Author.open([
    "a.json",
    { fatima: 2, characters, rules, dialogue: longDialogue(4) },
  ]);
  await author.view("Dialogue");
  await author.button("Delete line").first().dblclick();
  await author.sees("3 lines");
  await author.button("Undo that").click();
  await author.sees("4 lines");
  await author.view("Plans");
  await author.tab("Settings");
  await author.button("Remove these settings").click();
  await author.view("Cast");
  await author.tab("Memories");
  await author.button("Remove emotional memory").click();
  const saved = await author.saved("a.json");
  expect(saved.rules[0].hap).toEqual({ plans: hap.plans });
  expect(saved.characters).toEqual([{ name: "Ann", personality: { openness: 0.5 } }]);
});

test("a misspelt name is mended with one click, and F2 renames in any field", async () => {
  const author = await inNewCondition();
  await author.page.keyboard.type("DialogeState([t]) = Start");
  await author.page.getByRole("button", { name: "Change to DialogueState" }).click();
  await eventually(() => author.field("Conditions").last().textContent()).toBe(
    "DialogueState([t]) = Start",
  );

  await author.view("Appraisal");
  await author.field("Does what").click();
  for (const key of ["End", ...Array(6).fill("ArrowLeft"), "F2"])
    await author.page.keyboard.press(key);
  await author.sees("Rename Insult");
  await author.page.keyboard.type("Slight\n");
  await author.sees("Slight");
  expect((await author.saved("a.json")).dialogue[2].meaning).toBe("Slight");
});
