// Opens every view of the examples, which must not fail. With SCREENSHOTS=1 it keeps a picture of each.

import { join } from "node:path";
import { expect, test } from "vitest";
import { VIEWS } from "../src/model/places";
import { Author, REPOSITORY } from "./harness";

async function look({ page }: Author, name: string) {
  expect(await page.getByText("This view failed").count(), name).toBe(0);
  if (!process.env.SCREENSHOTS) return;
  await page.waitForTimeout(350);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await page.waitForTimeout(150);
    await page.screenshot({
      path: `screenshots/${name.toLowerCase().replace(/\W+/g, "-")}-${colorScheme}.png`,
    });
  }
}

async function lookAtTabs(author: Author, name: string) {
  await look(author, name);
  for (const [index, tab] of [...(await author.page.getByRole("tab").all()).entries()].slice(1)) {
    await tab.click();
    await look(author, `${name}-${index}`);
  }
}

test.for([
  { name: "overdue", file: "overdue.json" },
  { name: "tavern", file: "tavern.json" },
  { name: "script", file: "scripts/tavern.fatima" },
])("every view of $file", async ({ name, file }) => {
  const author = await Author.open(join(REPOSITORY, "examples", file));
  for (const { label, id } of VIEWS) {
    await author.view(label);
    if (id === "play") {
      for (let turn = 0; turn < 3; turn++) {
        const said = await author.page.locator(".bubble").count();
        await author.page.locator(".prompt button").first().click();
        await author.page.locator(".bubble").nth(said).waitFor();
      }
    }
    if (id === "explore") {
      await author.page.getByLabel("Plays").selectOption("100");
      await author.button("Explore").click();
      await author.sees("Endings");
    }
    await lookAtTabs(author, `${name}-${id}`);
  }
});
