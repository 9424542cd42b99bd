// What the forms can make: scenes, towns, needs and exchanges. And finding the way in a long dialogue.

import { expect, test } from "vitest";
import { Author, eventually, longDialogue, STARTER } from "./harness";

test("a scene, a reaction and a place are written in forms, played, and turned into a script", async () => {
  const characters = [{ name: "Ann" }, { name: "You" }];
  const author = await Author.open([
    "a.json",
    { fatima: 2, name: "Gate", player: "You", characters },
  ]);
  const { page } = author;
  await author.view("Scenes");
  await author.button("New scene").click();
  await author.type("Gate");
  await author.button("Add line").click();
  await author.type("Ann", "Who goes there?");
  await author.button("Add line").click();
  await page.getByLabel("Kind of line").last().selectOption("Choice");
  await author.fill("Choice", "A friend.");
  await author.button("More fields").last().click();
  await page.getByRole("menuitem", { name: "Meaning" }).click();
  await page.locator('[data-at$="/meaning"] :focus').waitFor();
  await author.type("Greet");
  await author.view("Reactions");
  await author.button("New reaction").click();
  await author.fill("On", "Greet");
  await author.view("Town");
  await author.button("Add place").click();
  await author.type("Wall");
  await author.view("Play");
  await author.choose("A friend.");
  await author.sees("Joy", page.getByRole("log"));

  await author.command("Turn into a script");
  await author.sees("on Greet feel Joy 5", author.field("Script"));
  await author.hears("Who goes there?", "A friend.");
  await author.button("Save").click();
  await author.answer("Save");
  await author.sees("Saved gate.fatima");
  expect(author.read("gate.fatima")).toContain("place Wall");
  expect(JSON.parse(author.read("a.json")).scenes).toBeUndefined();
});

test("new needs show those of the preset", async () => {
  const author = await Author.open(["a.json", STARTER]);
  await author.view("Cast");
  await author.tab("Needs");
  await author.button("Add needs").click();
  await author.page.getByLabel("Bladder").uncheck();
  expect(await author.page.getByLabel("Hunger").isChecked()).toBe(true);
  expect((await author.saved("a.json")).characters[0].needs).toEqual({ without: ["Bladder"] });
});

test.for([1, 2])(
  "in version %i, a new exchange runs by itself, and only when its conditions hold",
  async (fatima) => {
    const line = { from: "Start", to: "End", meaning: "SE(Exchange, Propose)", text: "Dance?" };
    const author = await Author.open(["a.json", { ...STARTER, fatima, dialogue: [line] }]);
    await author.view("Social exchanges");
    await author.button("New exchange").click();
    if (fatima === 1) await author.answer("Move to version 2");
    await author.sees("SE(Exchange, Propose)");
    await author.view("Play");
    await author.hears("Dance?");
    await author.view("Social exchanges");
    await author.button("Add condition").first().click();
    await author.type("Mood(SELF) > 5");
    await author.view("Play");
    await author.hears();
  },
);

test("Relief says what else it needs", async () => {
  const author = await Author.open(["a.json", STARTER]);
  await author.view("Appraisal");
  await author.page.getByLabel("Write the variables").selectOption("Relief");
  await author.sees("Relief needs a goal that seemed unlikely");
});

test("a sheet's new language is mentioned, its errors are plain, and a translation has room", async () => {
  const author = await Author.open(["a.json", STARTER]);
  const { page } = author;
  const give = (text: string) =>
    page
      .locator("input[type=file]")
      .setInputFiles({ name: "s.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await author.view("Dialogue");
  await give("Current State,Next State,Meaning,Style,Utterance\nA((,B,,,Hi\n");
  await author.sees("That did not work");
  expect(await page.getByRole("dialog").textContent()).not.toMatch(/-->|error\[|\{"/);
  await author.answer("OK");
  await give(
    "Current State,Next State,Meaning,Style,Utterance,Utterance (pt)\nStart,End,,,Hi,Olá\n",
  );
  await author.sees("pt", page.getByRole("dialog").getByRole("list"));
  await author.answer("OK");
  await author.button("Details, and why not?").click();
  expect((await author.field("Translations").boundingBox())?.width).toBeGreaterThan(150);
});

test("no view's name is cut off, and no state's name breaks", async () => {
  const line = { from: "Start", to: "AStateWithAVeryLongNameIndeed", text: "Hi." };
  const author = await Author.open(["a.json", { ...STARTER, dialogue: [line] }]);
  const cut = author.page
    .locator("nav .title")
    .evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).length);
  expect(await cut).toBe(0);
  await author.view("Dialogue");
  expect((await author.field("Next state").boundingBox())?.height).toBeLessThan(36);
});

test("in 2,000 lines the graph finds the very line, steps on, follows arrows and keeps its place", async () => {
  const dialogue = longDialogue(2000).map((line, at) => ({ ...line, text: `Café ${2000 - at}` }));
  const author = await Author.open(["a.json", { ...STARTER, dialogue }]);
  const { page } = author;
  const chosen = () =>
    eventually(() => page.locator(".state-line.chosen .title").allTextContents());
  const state = () => eventually(() => author.field("Name of the state").textContent());
  await author.goTo("s12", "S12State");
  await state().toBe("S12");
  await author.enter(page.getByLabel("Search lines"), "cafe 19");
  await chosen().toEqual(["Café 19"]);
  await author.button("Next match").click();
  await chosen().toEqual(["Café 1999"]);
  await author.button("Previous match").click();
  await chosen().toEqual(["Café 19"]);

  await author.tab("Table");
  await author.sees("1982", page.locator(".line.chosen"));
  await author.tab("Graph");
  await page.locator(".state-line.chosen .link").click();
  await state().toBe(dialogue[1981]?.to);
  await author.button("S660", page.getByRole("group", { name: "Reached from" })).click();
  await state().toBe("S660");
});

test("a small graph is drawn large enough to read", async () => {
  const author = await Author.open(["a.json", { ...STARTER, dialogue: longDialogue(12) }]);
  await author.view("Dialogue");
  await author.tab("Graph");
  await eventually(
    async () => (await author.page.locator(".state.start").boundingBox())?.width,
  ).toBeGreaterThan(235);
});
