// Opens every view of the examples, which must not fail. With SCREENSHOTS=1 it keeps a picture of each.

import { dirname, join } from "node:path";
import { expect, test } from "vitest";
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

const EXAMPLES = join(REPOSITORY, "examples");

test.for([
  { name: "overdue", file: "overdue.json" },
  { name: "tavern", file: "tavern.json" },
  { name: "script", file: "scripts/tavern.fatima" },
  { name: "scenes", file: "scripts/tavern.fatima" },
  { name: "village", file: "village/village.fatima" },
])("every view of $file, as $name", async ({ name, file }) => {
  const author = await Author.openAmong([
    join(EXAMPLES, dirname(file) === "." ? file : dirname(file)),
  ]);
  const { page } = author;
  await look(author, "new");
  if (name === "scenes") author.run("convert", file, "--to", "native", "-o", "scenes.json");
  await author.crash();
  await author.start([name === "scenes" ? "scenes.json" : file]);
  await author.visit();
  for (const view of await page.getByRole("navigation").getByRole("button").all()) {
    await view.click();
    const label = await view.getAttribute("aria-label");
    if (label === "Play" || label === "Script") {
      for (let turn = 0; turn < 2; turn++) {
        const steps = await page.locator(".moment").count();
        await page.locator(".prompt button").first().click();
        await page.locator(".moment").nth(steps).waitFor({ state: "attached" });
      }
    }
    if (label === "Explore & test" && name !== "village") {
      await page.getByLabel("Plays").selectOption("100");
      await author.button("Explore").click();
      await page.getByText("Endings").waitFor({ timeout: 60_000 });
    }
    await lookAtTabs(author, `${name}-${label}`);
  }
});
