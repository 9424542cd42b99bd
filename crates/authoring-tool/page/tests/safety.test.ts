// Nothing is lost, and authors' text stays text.

import { chmodSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Author, eventually, STARTER } from "./harness";

test("unsaved work survives a reload, a crash, and edits made while the tool is down", async () => {
  const author = await Author.open(["a.json", STARTER]);
  const title = () => eventually(() => author.field("Title").inputValue());
  await author.fill("Title", "Reloaded at once");
  await author.page.reload();
  await title().toBe("Reloaded at once");

  await author.crash();
  await author.fill("Description", "Written in the dark");
  await author.sees("is not running");
  await author.start(["a.json"]);
  await author.page.getByRole("alert").waitFor({ state: "detached" });

  await author.page.evaluate(() => localStorage.clear());
  await author.crash();
  await author.start(["a.json"]);
  await author.visit();
  await title().toBe("Reloaded at once");
  expect(await author.field("Description").inputValue()).toBe("Written in the dark");
  expect(JSON.parse(author.read("a.json")).name).toBe("Old");
});

test("a file that changed on disk is not overwritten without asking", async () => {
  const author = await Author.open(["a.json", STARTER]);
  await author.fill("Title", "Mine");
  author.write("a.json", { ...STARTER, name: "Theirs" });
  await author.button("Save").click();
  await author.sees("Overwrite the file?");
  await author.button("Cancel").click();
  expect(author.read("a.json")).toContain("Theirs");

  await author.button("Load that version").click();
  await author.answer("Give it up");
  await eventually(() => author.field("Title").inputValue()).toBe("Theirs");
  await author.button("Undo").click();
  await eventually(() => author.field("Title").inputValue()).toBe("Mine");
  await author.button("Save").click();
  await author.sees("Overwrite the file?");
  expect(author.read("a.json")).toContain("Theirs");
});

test("saving asks before it replaces a read-only file, or another file's unsaved work", async () => {
  const author = await Author.openAmong([["b.json", STARTER]], ["a.json", STARTER]);
  chmodSync(join(author.folder, "a.json"), 0o444);
  await author.fill("Title", "Mine");
  await author.button("Save").click();
  await author.sees("a.json is read-only");
  await author.answer("Cancel");

  await author.command("Open");
  await author.answer("b.json");
  await eventually(() => author.field("Title").inputValue()).toBe("Old");
  await author.command("Save as");
  await author.page.keyboard.type("a\n");
  await author.sees("There is unsaved work on a.json");
});

test("a second tool on the same file offers the first one's window", async () => {
  const author = await Author.open(["a.json", STARTER]);
  await author.fill("Title", "Mine");
  await author.sees("Unsaved changes");
  const second = author.run("author", "--no-open", "--port", "0", "a.json");
  expect(second.stderr).toContain(new URL(author.url).host);
  expect(second.status).toBe(0);
});

test("an edit that was undone while the tool was down stays undone", async () => {
  const author = await Author.open(["a.json", STARTER]);
  await author.crash();
  await author.fill("Title", "Undone");
  await author.sees("is not running");
  await author.button("Undo").click();
  await author.start(["a.json"]);
  await author.page.reload();
  await author.sees("Saved");
  await author.page.waitForTimeout(300);
  expect(await author.field("Title").inputValue()).toBe("Old");
});

test("untitled stories are listed, outlast a renamed folder, and go only when discarded", async () => {
  const author = await Author.open();
  await author.button("Start from an example").click();
  for (let times = 0; times < 2; times++) {
    await author.command("New story");
    await author.sees("Start a story");
  }
  await author.crash();
  renameSync(author.folder, (author.folder += "-moved"));
  author.write("b.json", STARTER);
  await author.start(["b.json"]);
  await author.visit();
  await author.command("Open");
  await author.page.getByRole("button", { name: /^The Painting/ }).click();
  await author.sees("I like the sky.", author.page.locator(".prompt"));

  await author.command("New story");
  await author.button("Discard the unsaved work on The Painting").click();
  await author.answer("Discard");
  await eventually(() => author.page.locator(".files .entry").allTextContents()).toEqual([
    "b.json",
  ]);
});

test("a toolkit scenario is listed, and its tests go with it to a full path in the folder", async () => {
  const author = await Author.openAmong([["a.json", STARTER]]);
  expect(author.run("convert", "a.json", "--to", "toolkit", "-o", "kit").status).toBe(0);
  await author.command("Open");
  await author.page
    .getByRole("dialog")
    .getByRole("button", { name: /C# toolkit/ })
    .click();
  await author.view("Play");
  await author.sees("I painted this myself.");
  await author.button("Keep as a test").click();
  await author.page.keyboard.type("first\n");
  await author.sees("Kept");
  await author.button("Save").click();
  await author.enter(author.page.getByLabel("File name"), join(author.folder, "mine.json"));
  await author.answer("Save");
  await author.sees("Saved mine.json");
  await author.view("Explore & test");
  await author.sees("first passes");
  expect(author.run("test", "mine.json").status).toBe(0);
});

test("components are edited as JSON, and translation marks are kept out of sight", async () => {
  const components = { bag: { slots: 3, holds: ["Rope", null] }, luck: 0.5 };
  const marks = { pt: "0123abcd-4567cdef" };
  const line = { from: "Start", to: "End", text: "Hello.", translations: { pt: "Olá." } };
  const author = await Author.open([
    "a.json",
    {
      fatima: 1,
      characters: [{ name: "Ann", components }],
      dialogue: [{ ...line, translation_marks: marks }],
    },
  ]);
  const { page } = author;
  await author.view("Cast");
  const settings = author.field("Components, as JSON");
  await eventually(() => settings.first().inputValue()).toBe(JSON.stringify(components.bag));
  await settings.nth(1).fill('{"dice": 2}');
  for (const unfit of ["null", "1e999", '{"dice": ']) {
    await settings.nth(1).fill(unfit);
    await author.sees("This is kept once it is JSON");
  }
  if (process.env.SCREENSHOTS) await page.screenshot({ path: "screenshots/components.png" });

  await author.view("Dialogue");
  await author.fill("Utterance", "Hello there.");
  await author.button("Details, and why not?").click();
  const details = page.getByRole("complementary", { name: "Line" });
  await author.sees("Translations", details);
  expect(await details.getByText(/marks/i).count()).toBe(0);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: "screenshots/marks.png" });

  await author.button("Save").click();
  await eventually(() => author.read("a.json")).toContain("Hello there.");
  const saved = JSON.parse(author.read("a.json"));
  expect(saved.characters[0].components).toEqual({ ...components, luck: { dice: 2 } });
  expect(saved.dialogue[0].translation_marks).toEqual(marks);
});

test("a half-written scenario is saved, and reopened from the list", async () => {
  const author = await Author.open();
  await author.button("Use forms instead").click();
  await author.view("Plans");
  await author.button("New plan").click();
  await author.fill("Goal", "Serve(");
  await author.button("Add step").click();
  await author.sees(/\d error/);
  await author.button("Save").click();
  await author.page.keyboard.type("half\n");
  await author.sees("Saved half.json");

  await author.crash();
  await author.start([]);
  await author.visit();
  await author.button("half.json").click();
  await author.sees(/\d error/);
  await author.view("Plans");
  expect(await author.field("Goal").textContent()).toBe("Serve(");
});

test("HTML in an utterance shows as text", async () => {
  const text = '<img src="x" id="made"><b>bold</b>';
  const author = await Author.open([
    "a.json",
    { ...STARTER, dialogue: [{ from: "Start", to: "End", text }] },
  ]);
  await author.view("Play");
  await author.hears(text);
  expect(await author.page.locator("#made").count()).toBe(0);
  await author.view("Dialogue");
  await author.tab("Graph");
  await author.sees(text, author.page.locator(".graph"));
  expect(await author.page.locator("#made").count()).toBe(0);
});

test("a second tab follows the first", async () => {
  const author = await Author.open(["a.json", STARTER]);
  const other = await author.page.context().newPage();
  await author.visit(other);
  await author.fill("Title", "From the first");
  await eventually(() => other.getByRole("textbox", { name: "Title" }).inputValue()).toBe(
    "From the first",
  );
});
