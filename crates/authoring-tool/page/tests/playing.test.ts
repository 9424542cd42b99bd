// Watching, and the inspector.

import { join } from "node:path";
import { test } from "vitest";
import { CONVERSATION } from "../src/model/templates";
import { Author, eventually, REPOSITORY } from "./harness";

test("a spectator runs a story to its end, and asks what a character believes", async () => {
  const author = await Author.open(["a.json", { fatima: 1, ...CONVERSATION }]);
  const { page } = author;
  await author.view("Play");
  await page.getByLabel("As", { exact: true }).selectOption("A spectator");
  await author.button("Run").click();
  await author.sees("The end.");
  await eventually(() => page.locator(".bubble").count()).toBe(3);

  await author.tab("Beliefs");
  await author.fill("Query", "DialogueState([with]) = [state]");
  await author.button("Ask").click();
  const answer = page.getByRole("group", { name: "Answer" });
  await author.sees("= Judged", answer);
  await page.locator(".bubble").first().click();
  await author.sees("at tick 1");
});

test("the inspector shows a plan tree, needs and a memory graph", async () => {
  const author = await Author.open(join(REPOSITORY, "examples/tavern.json"));
  const panel = author.page.getByRole("tabpanel");
  await author.view("Play");
  await author.choose("A mug of ale");
  await author.tab("Plans");
  await author.sees("Serve(You)", panel);
  if (process.env.SCREENSHOTS) await author.page.screenshot({ path: "screenshots/plan-tree.png" });
  await author.tab("Needs");
  await author.sees("Hunger", panel);
  await author.tab("Memory");
  await panel.locator(".drawing svg").waitFor();
});
