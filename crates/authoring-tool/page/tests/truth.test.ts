// What the tool says of a story is so.

import { readFileSync } from "node:fs";
import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { Author, eventually, STARTER, TAVERN } from "./harness";

async function atTheRefusal() {
  const author = await Author.open(TAVERN);
  await author.view("Play");
  await author.choose("A mug of ale", "Drip", "Pay with good coin", "Have you a bed");
  await author.sees("I've had nothing since noon");
  return author;
}

/** The verdicts of the reasons in an answer, once it has some words. */
async function verdicts(answer: Locator, words: string | RegExp) {
  await answer.locator(".reason", { hasText: words }).first().waitFor();
  const reasons = answer.locator(".reason");
  return [...new Set(await reasons.evaluateAll((all) => all.map((it) => it.classList[1])))];
}

test("why not names what stops a line or a plan, and agrees with what was said", async () => {
  const author = await atTheRefusal();
  expect(await verdicts(await author.whyNot("Top of the stairs"), "in no mood")).not.toContain(
    "applied",
  );
  expect(await verdicts(await author.whyNot("nothing since noon"), /said/i)).toEqual(["applied"]);
  expect(
    await verdicts(await author.whyNot("hand over the key"), /in no mood.*more specific/),
  ).toEqual(["held"]);
});

test("each rule is judged as things stood at its event, and a feature by its emotion", async () => {
  const script = `player You
character Ann
  Owes(You) = Trusted
  on Pay feel Joy 4 when Paid(You) = True
  on Pay feel Relief 4 when Owes(You) = Trusted
  em
    feature Grumpy from Anger, threshold 3
character You
scene Bar
  Ann: Twopence.
  * Here. #Pay
      set Paid(You) = True
      set Owes(You) = Nothing
  * No.
`;
  const author = await Author.open(["a.fatima", script]);
  const answer = author.page.getByRole("group", { name: "Why not?" });
  await author.choose("Here.");
  await author.button("Why not this line?").click();
  for (const [line, words, verdict] of [
    ["feel Joy", "Paid(You)", "failed"],
    ["feel Relief", "Relief", "applied"],
    ["feature Grumpy", "Anger is 0, and needs 3", "failed"],
  ] as const) {
    await author.page.locator(".cm-line", { hasText: line }).click();
    expect(await verdicts(answer, words)).toEqual([verdict]);
  }
});

test("a standard whose event has not come is not ticked", async () => {
  const author = await Author.open(TAVERN);
  await author.view("Play");
  expect(await verdicts(await author.whyNot("no fighting"), /./)).toEqual(["failed"]);
});

test("a click on a line shows the state at that line, and each feeling links to its source", async () => {
  const author = await atTheRefusal();
  const { page } = author;
  const panel = page.getByRole("tabpanel");
  await author.tab("Emotions");
  await author.sees("Fear", panel);
  await page.locator(".bubble", { hasText: "nothing since noon" }).click();
  await eventually(() => panel.getByText("Fear", { exact: true }).count()).toBe(0);

  const feelings = page.locator(".aside", { hasText: "feels" });
  for (const feeling of await feelings.all()) {
    expect(
      await feeling.locator(".link:enabled").count(),
      `${await feeling.textContent()}`,
    ).toBeGreaterThan(0);
  }
  await page
    .locator(".deed", { hasText: "nothing since noon" })
    .getByText("say it in her manner")
    .click();
  await author.button("Move up the list").click();
  await author.view("Play");
  await page
    .locator(".deed", { hasText: "nothing since noon" })
    .getByText("say it in her manner")
    .click();
  await page.getByRole("heading", { name: "say it in her manner" }).waitFor();
});

test("an edit to how a character starts is played at once, and so is undoing it", async () => {
  const author = await Author.open(["a.json", STARTER]);
  const opening = ["I painted this myself. What do you think?", "I like the sky."];
  await author.view("Play");
  await author.choose("I like the sky.");
  await author.view("Cast");
  await author.tab("Mood & emotions");
  await author.fill("Mood", "-6");
  await author.view("Play");
  await author.hears(...opening, "The door is behind you.");
  await author.button("Keep as a test").click();
  await author.page.keyboard.type("sour\n");
  await author.sees("Kept");
  expect(author.read("a.stories/sour.story")).toContain("The door is behind you.");

  await author.button("Undo").click();
  await author.view("Play");
  await author.hears(...opening, "Then it is yours.");
  expect(await verdicts(await author.whyNot("The door is behind"), "Mood(SELF) < 0")).not.toContain(
    "applied",
  );
});

test("the seed shown is the one played, and a play is not wiped without asking", async () => {
  const author = await Author.open(["a.json", STARTER]);
  const { page } = author;
  await author.view("Play");
  await author.sees("I like the sky.");
  await author.fill("Seed", "7");
  await page.waitForTimeout(500);
  await author.choose("I like the sky.");
  await page.reload();
  await eventually(() => author.field("Seed").inputValue()).toBe("7");
  await author.fill("Seed", "71");
  await author.answer("Cancel");
  expect(await author.field("Seed").inputValue()).toBe("7");
  expect(await page.locator(".bubble").count()).toBe(3);
});

test("a click in a tab that is behind is refused, and the tab catches up", async () => {
  const author = await Author.open(TAVERN);
  await author.view("Play");
  const other = await author.page.context().newPage();
  // A hidden tab does not look for news.
  await other.addInitScript(() => Object.defineProperty(document, "hidden", { value: true }));
  await other.goto(`${author.url}#play`);
  await other.getByText("Have you a bed").waitFor();
  await author.choose("A mug of ale");
  await other.getByText("Have you a bed").dispatchEvent("click");
  await author.sees("The play had moved on", other);
  await eventually(() => other.locator(".own .bubble").allTextContents()).toEqual([
    "A mug of ale, please.",
  ]);
});

test("a rename reaches every use as one undo, and a deletion lists what refers to it", async () => {
  const author = await Author.open(["a.json", STARTER]);
  await author.view("Cast");
  await author.fill("Name", "Annika");
  const renamed = JSON.stringify(await author.saved("a.json"));
  expect([renamed.match(/Annika/g)?.length, /Ann\b/.test(renamed)]).toEqual([3, false]);
  await author.button("Undo").click();
  await eventually(() => author.field("Name").textContent()).toBe("Ann");
  expect(await author.button("Undo").isDisabled()).toBe(true);

  await author.button("Delete character").click();
  await author.sees("Cast › Player › Beliefs › 1", author.page.getByRole("dialog"));
  await author.answer("Cancel");
  await author.sees("Ann", author.page.locator(".master"));
});

test("renaming a state reaches the rules that wait for it", async () => {
  const author = await Author.open(TAVERN);
  const uses = (text: string, word: string) => text.match(new RegExp(`\\b${word}\\b`, "g"))?.length;
  await author.goTo("Bed");
  await author.fill("Name of the state", "Upstairs");
  const [before, after] = [
    readFileSync(TAVERN, "utf8"),
    JSON.stringify(await author.saved("tavern.json")),
  ];
  expect(uses(after, "Upstairs")).toBeGreaterThan(1);
  expect([uses(after, "Upstairs"), uses(after, "Bed")]).toEqual([uses(before, "Bed"), undefined]);
});

test("a name changes when it is confirmed, and not at each key", async () => {
  const characters = [{ name: "You" }, { name: "Guard" }];
  const author = await Author.open(["a.json", { fatima: 2, player: "You", characters }]);
  await author.view("Cast");
  await author.field("Name").click();
  await author.page.keyboard.press("ControlOrMeta+a");
  await author.page.keyboard.type("Guardian", { delay: 60 });
  expect(await author.saved("a.json")).toMatchObject({
    player: "Guardian",
    characters: [{ name: "Guardian" }, { name: "Guard" }],
  });
});

test("the tool stops saying that it is not running once it is back", async () => {
  const author = await Author.open(["a.json", STARTER]);
  await author.view("Play");
  await author.sees("I like the sky.");
  await author.crash();
  await author.tab("Memory");
  await author.page.getByLabel("Inside").selectOption("Player");
  await author.sees("is not running");
  await author.start(["a.json"]);
  await eventually(() => author.page.getByText("is not running").count()).toBe(0);
  await author.choose("I like the sky.");
});
