// Writing and playing, through the forms alone.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Author, eventually, IS_FIREFOX, longDialogue, STARTER, TAVERN } from "./harness";

test("the paper's dialogue is authored from nothing, played, saved and reopened", async () => {
  const author = await Author.open();
  const { page } = author;
  await author.button("Use forms instead").click();
  await author.fill("Title", "Small talk");

  await author.view("Cast");
  for (const [name, belief] of [["Ann"], ["Player", "DialogueState(Ann)"]] as const) {
    await author.button("Add character").click();
    await author.type(name);
    await author.tab("Beliefs");
    await author.button("Add belief").click();
    await author.type("Has(Floor)", "Player");
    if (!belief) continue;
    await author.button("Add belief").click();
    await author.type(belief, "s1");
  }
  await author.view("Scenario");
  await page.getByRole("combobox", { name: "Player" }).selectOption("Player");

  await author.view("Dialogue");
  await author.button("Write the first line").click();
  const lines = [
    ["s1", "s2", "", "", "What are you doing?"],
    ["s1", "s3", "", "", "How are you feeling?"],
    ["s2", "s4", "", "", "Nothing special."],
    ["s3", "s4", "", "", "I am feeling great."],
    ["s3", "s4", "", "Rude", "None of your business."],
  ];
  for (const [index, line] of lines.entries()) {
    if (index > 0) await page.keyboard.press("Enter");
    await page.locator(`[data-at="/dialogue/${index}/from"] :focus`).waitFor();
    await author.type(...line);
  }

  await author.view("Decisions");
  for (const [style, priority, ...more] of [
    ["-", "1"],
    ["Rude", "2", "Mood(SELF) < 0"],
  ] as const) {
    await author.button("Add decision rule").click();
    await page.getByRole("menuitem", { name: "New decision rule" }).click();
    await author.type(`speak ${style}`, `Speak([cs], [ns], [m], ${style})`, "[x]", priority);
    const valid = `ValidDialogue([cs], [ns], [m], ${style}) = True`;
    for (const condition of ["Has(Floor) = SELF", "DialogueState([x]) = [cs]", valid, ...more]) {
      await author.button("Add condition").click();
      await author.type(condition);
    }
  }

  await author.view("World");
  await author.button("New world rule").click();
  await author.fill("Does what", "Speak(*, [ns], *, *)");
  for (const effect of [
    ["DialogueState([s])", "[ns]", "[t]"],
    ["Has(Floor)", "[t]"],
  ]) {
    await author.button("Add effect").click();
    await author.type(...effect);
  }
  await author.sees("No problems");

  await author.view("Play");
  await author.choose("How are you feeling?");
  await author.hears("How are you feeling?", "I am feeling great.");
  await author.sees("Mood(SELF) < 0; it is 0", await author.whyNot("your business"));

  await author.view("Cast");
  await author.button("Ann").click();
  await author.tab("Mood & emotions");
  await author.fill("Mood", "-4");
  await author.view("Play");
  await author.hears("How are you feeling?", "None of your business.");

  await page.keyboard.press("ControlOrMeta+s");
  await author.button("Save", page.getByRole("dialog")).click();
  await author.sees("Saved small-talk.json");
  expect(JSON.parse(author.read("small-talk.json")).dialogue).toHaveLength(5);

  await author.crash();
  await author.start(["small-talk.json"]);
  await author.visit();
  await author.view("Play");
  await author.choose("How are you feeling?");
  await author.hears("How are you feeling?", "None of your business.");
  await author.button("Keep as a test").click();
  await page.keyboard.type("rude\n");
  await author.sees("Kept small-talk.stories/rude.story");
  await author.view("Explore & test");
  await author.sees("rude passes");
  await author.button("Explore").click();
  await author.sees("50%", page.locator('[data-id="s3"] header'));
});

const PURGATORY = process.env.PURGATORY ?? "";

test.skipIf(!PURGATORY)(
  "a toolkit scenario is edited and undone, and its files are left alone",
  async () => {
    const files = ["scenario.json", "storage.json"];
    const author = await Author.open(...files.map((name) => join(PURGATORY, name)));
    await author.view("Dialogue");
    const first = author.field("Utterance").first();
    const original = await first.inputValue();
    await author.fill(first, "Changed.");
    await author.view("Cast");
    const cast = await author.page.locator(".entry").count();
    await author.button("Delete character").click();
    await author.answer("Delete");
    await author.sees("Removed the character");

    await author.page.keyboard.press("ControlOrMeta+z");
    await eventually(() => author.page.locator(".entry").count()).toBe(cast);
    await author.page.keyboard.press("ControlOrMeta+z");
    await eventually(() => first.inputValue()).toBe(original);
    await author.sees("C# toolkit files");
    await author.button("Redo").click();
    await eventually(() => first.inputValue()).toBe("Changed.");

    await author.button("Save").click();
    await author.page.keyboard.press("Enter");
    await author.sees("Saved purgatory.json");
    for (const name of files)
      expect(author.read(name)).toBe(readFileSync(join(PURGATORY, name), "utf8"));
  },
);

test("conditions complete with docs, and a diagnostic leads to its field", async () => {
  const author = await Author.open(["a.json", STARTER]);
  const { page } = author;
  await author.view("Decisions");
  await author.button("Add condition").click();
  await page.keyboard.type("StrongestEmo");
  await page.getByRole("option").first().waitFor();
  await page.waitForTimeout(100);
  await page.keyboard.press("ArrowDown");
  await page.locator(".cm-completionInfo").waitFor();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("Has([c");
  await page.getByRole("option", { name: "[cs]" }).click();
  await author.view("Scenario");
  await author.button("1 error").click();
  await page.locator(".problem").first().click();
  await eventually(() => page.locator(":focus").textContent()).toBe("Has([cs]");
});

test("an appraisal rule shows its emotions, and is rewritten for another", async () => {
  const author = await Author.open(["a.json", STARTER]);
  await author.view("Appraisal");
  const forecast = author.page.locator(".forecast .chip");
  await eventually(() => forecast.allTextContents()).toEqual(["Distress5"]);
  await author.page.getByLabel("Write the variables").selectOption("Anger");
  await eventually(() => forecast.allTextContents()).toEqual(["Anger5"]);
});

// Playwright hears of no download from this Firefox.
test.skipIf(IS_FIREFOX)(
  "the graph adds, redirects and renames, and a sheet goes out and back in",
  async () => {
    const author = await Author.open(["a.json", STARTER]);
    const { page } = author;
    const state = (id: string) => page.locator(`.react-flow__node[data-id="${id}"]`);
    await author.view("Dialogue");
    await author.tab("Graph");
    await state("start").locator(".new").dragTo(state("judged"));
    await page.locator("aside textarea:focus").waitFor();
    await author.type("Never mind.");
    await state("start").locator(".state-line .source").first().dragTo(state("judged"));
    await author.sees("unreachable", state("asked"));
    await state("judged").locator("header").click();
    await author.fill("Name of the state", "Verdict");
    await state("verdict").waitFor();
    await state("start").locator(".state-line").last().click();

    await author.button("Translations").click();
    await page.getByRole("menuitem", { name: "Add a language" }).click();
    await page.keyboard.type("pt\n");
    await author.fill("Translations", "Esquece.");
    await author.button("Sheets").click();
    const download = page.waitForEvent("download");
    await page.getByRole("menuitem", { name: "Export a workbook" }).click();
    const path = await (await download).path();
    await author.fill("Utterance", "Lost on import.");
    await page.locator("input[type=file]").setInputFiles(path);
    await author.sees("The dialogue is now the 6 lines");
    await author.sees("Lost on import.", page.getByRole("dialog"));
    await author.answer("OK");

    await author.button("Save").click();
    await author.sees("Saved a.json");
    const { dialogue } = JSON.parse(author.read("a.json"));
    expect(dialogue[0]).toMatchObject({ from: "Start", to: "Verdict" });
    expect(dialogue[5]).toMatchObject({
      to: "Verdict",
      text: "Never mind.",
      translations: { pt: "Esquece." },
    });
  },
);

test("of 2,000 lines, only those in the window are elements, and any can be found", async () => {
  const author = await Author.open(["a.json", { ...STARTER, dialogue: longDialogue(2000) }]);
  const { page } = author;
  await author.view("Dialogue");
  await author.sees("2,000 lines");
  expect(await page.getByRole("row").count()).toBeLessThan(50);
  await author.enter(page.getByLabel("Search lines"), "number 1999,");
  await eventually(() => page.getByRole("rowheader").allTextContents()).toEqual(["1999"]);
  await author.tab("Graph");
  await author.sees("Line number 1999,", page.locator(".graph"));
  expect(await page.locator(".state").count()).toBeLessThan(100);
});

test("whichever field is wrong, its diagnostic leads to it and is shown there", async () => {
  // The first value of each kind in the showcase is spoilt.
  const kinds = new Set<string>();
  function spoil(value: unknown, kind: string): unknown {
    if (Array.isArray(value)) return value.map((it) => spoil(it, kind));
    if (typeof value === "object" && value) {
      return Object.fromEntries(
        Object.entries(value).map(([key, it]) => [key, spoil(it, `${kind}/${key}`)]),
      );
    }
    const isChoice =
      /\/(fatima|semantics|empathy|preset|order|persistence|outcome|quantifier)$/.test(kind);
    if (kinds.has(kind) || isChoice || typeof value === "boolean") return value;
    kinds.add(kind);
    return typeof value === "number" ? 200 : "((";
  }
  const tavern = JSON.parse(readFileSync(TAVERN, "utf8"));
  const { page } = await Author.open(["a.json", spoil(tavern, "") as object]);
  await page.locator(".verdict").click();
  const problems = await page.locator(".problem").all();
  expect(problems.length).toBeGreaterThan(40);
  for (const problem of problems) {
    await problem.click();
    const place = decodeURIComponent(new URL(page.url()).hash.slice(1));
    const words = await problem.locator("span").nth(1).textContent();
    const quickly = { timeout: 5000, message: place };
    await expect
      .poll(() => page.locator(`[data-at="${place}"]:focus-within`).count(), quickly)
      .toBeGreaterThan(0);
    expect(await page.locator("main .finding").allTextContents(), place).toContain(words);
  }
});
