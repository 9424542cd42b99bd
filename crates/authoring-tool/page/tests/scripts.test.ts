// A script, written as text beside a live play.

import { expect, test } from "vitest";
import { PAINTING } from "../src/model/templates";
import { Author, eventually } from "./harness";

const OPENING = "I painted this myself. What do you think?";

/** Types at the end of the line that has some words. */
async function append({ page }: Author, words: string, text: string) {
  await page.locator(".cm-line", { hasText: words }).click();
  await page.keyboard.press("End");
  await page.keyboard.type(text);
}

function lines({ page }: Author, kind: string) {
  return eventually(async () =>
    (await page.locator(`.cm-line.${kind}`).allTextContents()).map((it) => it.trim()),
  );
}

test("a new story is a script, and an edit replays the choices made so far", async () => {
  const author = await Author.open();
  await author.button("Start from an example").click();
  await author.choose("Is it the right way up?");
  await author.hears(OPENING, "Is it the right way up?", "The door is behind you.");
  await append(author, "Then it is yours.", "\nAnn: And shut it.");
  await author.page.keyboard.press("Alt+ArrowDown");
  await author.hears(OPENING, "Is it the right way up?", "The door is behind you.", "And shut it.");
  await author.sees("No problems");

  await author.page.locator(".bubble", { hasText: OPENING }).click();
  await author.sees(OPENING, author.page.locator(".cm-activeLine"));
  await author.button("Save").click();
  await author.answer("Save");
  await author.sees("Saved the-painting.fatima");
  expect(author.read("the-painting.fatima")).toContain("~Rude\n  Ann: And shut it.");
});

test("the text shows what was said, what never can be, and each line's probability", async () => {
  const author = await Author.open([
    "a.fatima",
    `${PAINTING}\nscene Attic\n  Ann: Nobody comes here.\n`,
  ]);
  const { page } = author;
  await author.choose("I like the sky.");
  await lines(author, "said").toEqual([
    "> Ann turns the easel towards you.",
    `Ann: ${OPENING}`,
    "* I like the sky. #Praise",
    "Ann: Then it is yours.",
  ]);
  await lines(author, "never").toEqual(["scene Attic", "Ann: Nobody comes here."]);
  await author.view("Explore & test");
  await author.button("Explore").click();
  await author.sees("Endings");
  await author.view("Script");
  await eventually(() => page.locator(".fates span", { hasText: "50%" }).count()).toBe(4);

  await author.view("Graph");
  await page.locator(".state-line", { hasText: "Then it is yours." }).click();
  await author.sees("Then it is yours.", page.locator(".cm-activeLine"));
});

test("a script is completed, mended and renamed, and undo takes the rename back whole", async () => {
  const author = await Author.open(["a.fatima", PAINTING]);
  const { page } = author;
  const text = () => eventually(() => author.field("Script").textContent());
  await append(author, "Is it the right way up?", "\n    go Ver");
  await page.getByRole("option", { name: /^Verdict/ }).click();
  await page.keyboard.type("t");
  await author.sees("plays the last version that had none");
  await page.locator(".about-line").getByText("Change to Verdict").click();
  await author.sees("No problems");

  await append(author, "character Ann", "");
  await page.keyboard.press("F2");
  await author.sees("Rename Ann");
  await page.keyboard.type("Bea\n");
  await text().toContain("Bea: Then it is yours.");
  await page.keyboard.press("ControlOrMeta+z");
  await text().not.toContain("Bea");
});

test("an included file is edited, kept in the draft, saved, and watched on disk", async () => {
  const scene = "scene Hall\r\n  Ann: Hello.\r\n";
  const main =
    "include parts/hall.fatima\nplayer You\nopening Hall\ncharacter Ann\ncharacter You\n";
  const author = await Author.openAmong([["parts/hall.fatima", scene]], ["a.fatima", main]);
  await author.hears("Hello.");
  author.write("parts/hall.fatima", scene.replace("Hello", "Good day"));
  await author.hears("Good day.");
  await author.page.locator(".bubble").click();
  await append(author, "Good day.", " Come in.");
  await author.hears("Good day. Come in.");

  await author.crash();
  await author.start(["a.fatima"]);
  await author.visit();
  await author.hears("Good day. Come in.");
  author.write("parts/hall.fatima", scene.replace("Hello", "Theirs"));
  await author.sees("parts/hall.fatima has changed on disk");
  await author.button("Save").click();
  await author.answer("Overwrite");
  await eventually(() => author.read("parts/hall.fatima")).toBe(
    scene.replace("Hello.", "Good day. Come in."),
  );
  expect(author.read("a.fatima")).toBe(main);
});

test("undoing a rename does not bring back a test that was replaced since", async () => {
  const author = await Author.open(["a.fatima", PAINTING]);
  const { page } = author;
  async function keep(choice: string) {
    await author.view("Play");
    await author.button("Restart").click();
    await author.choose(choice);
    await author.button("Keep as a test").click();
    await page.keyboard.type("one\n");
  }
  await keep("I like the sky.");
  await author.sees("Kept");
  await author.view("Script");
  await append(author, "character Ann", "");
  await page.keyboard.press("F2");
  await author.sees("Rename Ann");
  await page.keyboard.type("Bea\n");
  await author.sees("“Ann” is still there");
  await keep("Is it the right way up?");
  await author.answer("Replace");
  await eventually(() => author.read("a.stories/one.story")).toContain("right way up");
  await author.button("Undo").click();
  await author.sees("character Ann");
  await author.saved("a.fatima");
  expect(author.read("a.stories/one.story")).toContain("right way up");
});

test("why not on a condition is about the line that it belongs to", async () => {
  const author = await Author.open(["a.fatima", `${PAINTING}    when Mood(SELF) > 9\n`]);
  await author.choose("Is it the right way up?");
  await append(author, "Mood(SELF) > 9", "");
  await author.button("Why not this line?").click();
  await author.sees("needs Mood(SELF) > 9", author.page.getByRole("group", { name: "Why not?" }));
});
