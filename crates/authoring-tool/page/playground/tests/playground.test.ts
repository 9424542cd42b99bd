// The built playground, opened from its file with no server, and the pages that it makes.

import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import type { BrowserContextOptions, Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { browser, eventually, REPOSITORY } from "../../tests/harness";

const PLAYGROUND = pathToFileURL(
  process.env.PLAYGROUND ?? join(REPOSITORY, "target/web/playground/index.html"),
).href;
const PHONE = { viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true };
const MARKUP = '</script><img src="x" id="made"><!-- $& `${1}`';

/** Opens an address in a browser of its own that is offline, and fails the test on any error or request. */
async function visit(address: string, options: BrowserContextOptions = {}) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    offline: true,
    ...options,
  });
  context.setDefaultTimeout(20_000);
  const faults: string[] = [];
  context.on("weberror", (it) => faults.push(String(it.error().stack)));
  context.on("console", (it) => it.type() === "error" && faults.push(it.text()));
  context.on("request", (it) => /^(file|blob|data):/.test(it.url()) || faults.push(it.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(address);
  return page;
}

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const said = (page: Page) => eventually(() => page.locator(".bubble").allTextContents());
const choose = (page: Page, words: string) =>
  page.getByRole("group", { name: "Choices" }).getByText(words).click();

async function pick(page: Page, menu: string, item: string) {
  await button(page, menu).click();
  await page.getByRole("menuitem", { name: item }).click();
}

async function append(page: Page, words: string, text: string) {
  await page.locator(".cm-line", { hasText: words }).click();
  await page.keyboard.press("End");
  await page.keyboard.type(text);
}

async function look(page: Page, name: string) {
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: `screenshots/playground-${name}.png` });
}

async function downloaded(page: Page, name: string) {
  const download = page.waitForEvent("download");
  await button(page, name).click();
  const path = join(
    mkdtempSync(join(tmpdir(), "fatima-page-")),
    (await download).suggestedFilename(),
  );
  await (await download).saveAs(path);
  return path;
}

test("a script is completed, played and asked about, and survives a reload and an example", async () => {
  const page = await visit(PLAYGROUND);
  await append(page, "Is it the right way up?", "\n    go Ver");
  await page.getByRole("option", { name: /^Verdict/ }).click();
  await page.locator(".log[aria-busy=false]").waitFor();
  await choose(page, "Is it the right way up?");
  await page.locator(".aside", { hasText: "Ann feels Anger" }).waitFor();
  await append(page, "Then it is yours.", "");
  await button(page, "Why not this line?").click();
  await page.getByRole("group", { name: "Why not?" }).locator(".reason").first().waitFor();
  await look(page, "script");

  await page.reload();
  await eventually(() => page.locator(".cm-line", { hasText: "go Verdict" }).count()).toBe(2);
  for (const [example, words] of [
    ["The Wet Dog", "Shut that door"],
    ["Overdue", "forty-one years"],
    ["Little Whispering", "Take a loaf"],
  ] as const) {
    await pick(page, "Examples", example);
    await page.locator(".live").getByText(words).first().waitFor();
  }
  await pick(page, "File", "The Painting");
  await eventually(() => page.locator(".cm-line", { hasText: "go Verdict" }).count()).toBe(2);
});

test("a link carries a story with its include, as text, and leaves other work alone", async () => {
  const page = await visit(PLAYGROUND);
  await append(page, "player You", "\ninclude more.fatima");
  await page.getByRole("tab", { name: "more.fatima" }).click();
  await page.getByRole("textbox", { name: "more.fatima" }).click();
  await page.keyboard.type("character Bo");
  await page.getByRole("tab", { name: "Script" }).click();
  await append(page, "I painted this myself.", `\nBo: ${MARKUP}`);
  await button(page, "Share").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();

  const other = await visit(PLAYGROUND);
  await append(other, "story The Painting", " of Mine");
  await other.goto(link);
  await said(other).toContain(MARKUP);
  expect(await other.locator("#made").count()).toBe(0);
  await other.reload();
  await said(other).toContain(MARKUP);
  await pick(other, "File", "The Painting");
  await other.locator(".cm-line", { hasText: "of Mine" }).waitFor();

  const huge = gzipSync(" ".repeat(5 * 2 ** 20)).toString("base64url");
  for (const bad of [link.slice(0, -30), `${PLAYGROUND}#story=${huge}`]) {
    await (await visit(bad)).getByText("This link cannot be opened").waitFor();
  }
});

test("a downloaded page plays offline on a phone, and keeps its place", async () => {
  const playground = await visit(PLAYGROUND);
  await pick(playground, "Examples", "The Wet Dog");
  await append(playground, "It is raining", ` ${MARKUP}`);
  const page = await visit(
    pathToFileURL(await downloaded(playground, "Download as a page")).href,
    PHONE,
  );
  await page.getByText(MARKUP).waitFor();
  await choose(page, "A mug of ale");
  await page.getByRole("group", { name: "Choices" }).getByText("Pay a penny").waitFor();
  await look(page, "phone");
  expect(await page.evaluate(() => [document.title, document.documentElement.scrollWidth])).toEqual(
    ["The Wet Dog", 375],
  );
  const sofar = await page.locator(".bubble").allTextContents();
  const save = await downloaded(page, "Save");
  await page.reload();
  await said(page).toEqual(sofar);

  for (let turn = 0; turn < 60 && !(await page.getByText("The end.").isVisible()); turn++) {
    await page.locator(".prompt button").last().click();
  }
  await page.getByText("The end.").waitFor();
  await page.locator("input[type=file]").setInputFiles(save);
  await said(page).toEqual(sofar);
  writeFileSync(save, "{");
  await page.locator("input[type=file]").setInputFiles(save);
  await page.getByText("That file cannot be loaded").waitFor();
  await choose(page, "Pay a penny");
  await said(page).toContain("(Pay a penny.)");
});
