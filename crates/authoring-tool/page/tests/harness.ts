// Runs `fatima author` in a folder of its own, and opens it in Chromium.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

export const REPOSITORY = resolve(import.meta.dirname, "../../../..");
const BINARY = process.env.FATIMA ?? join(REPOSITORY, "target/debug/fatima");
const onPath = process.env.PATH?.split(delimiter).map((folder) => join(folder, "chromium"));

let browser: Browser;

beforeAll(async () => {
  const executablePath = process.env.CHROMIUM ?? onPath?.find(existsSync);
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});
afterAll(() => browser.close());

export class Author {
  folder = mkdtempSync(join(tmpdir(), "fatima-author-"));
  page!: Page;
  private server?: ChildProcess;
  private url = "";

  /** Each file is a path to copy, or a name and a scenario. */
  static async open(...files: (string | [string, object])[]) {
    const author = new Author();
    const names = files.map((file) => {
      if (typeof file === "string") cpSync(file, join(author.folder, basename(file)));
      else author.write(...file);
      return typeof file === "string" ? basename(file) : file[0];
    });
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
    context.setDefaultTimeout(20_000);
    // FATIMA_PAGE tries a page from `npm run build` without linking it into the binary.
    const built = process.env.FATIMA_PAGE;
    if (built) {
      await context.route(/\/page\.(js|css)$/, (route) =>
        route.fulfill({ path: join(built, basename(route.request().url())) }),
      );
    }
    const faults: string[] = [];
    context.on("weberror", (it) => faults.push(String(it.error().stack)));
    context.on(
      "console",
      (it) => /Content Security Policy/.test(it.text()) && faults.push(it.text()),
    );
    context.on(
      "request",
      (it) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(it.url()) || faults.push(it.url()),
    );
    onTestFinished(async ({ task }) => {
      if (task.result?.state === "fail")
        await author.page.screenshot({ path: `screenshots/failed-${task.id}.png` });
      await context.close();
      await author.crash();
      rmSync(author.folder, { recursive: true });
      expect(faults).toEqual([]);
    });
    author.page = await context.newPage();
    await author.start(names);
    await author.visit();
    return author;
  }

  /** After a crash it comes back on the same port, as it does for an author. */
  async start(files: string[]) {
    const port = this.url ? new URL(this.url).port : "0";
    const server = spawn(BINARY, ["author", "--no-open", "--port", port, ...files], {
      cwd: this.folder,
    });
    this.server = server;
    this.url = await new Promise((done, fail) => {
      let said = "";
      server.stderr.on("data", (more) => {
        const url = /is at (\S+)\n/.exec((said += more))?.[1];
        if (url) done(url);
      });
      server.on("error", fail).on("close", () => fail(new Error(said)));
    });
  }

  async crash() {
    if (this.server?.kill("SIGKILL")) await once(this.server, "close");
  }

  async visit(page = this.page) {
    await page.goto(this.url);
    await page.getByRole("navigation").waitFor();
  }

  write(name: string, scenario: object) {
    writeFileSync(join(this.folder, name), JSON.stringify(scenario));
  }

  read(name: string) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  button(name: string, within: Page | Locator = this.page) {
    return within.getByRole("button", { name, exact: true });
  }

  view(name: string) {
    return this.button(name, this.page.getByRole("navigation")).click();
  }

  tab(name: string) {
    return this.page.getByRole("tab", { name }).click();
  }

  field(name: string) {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  /** Replaces what a field holds, by typing. */
  async fill(field: string | Locator, text: string) {
    await (typeof field === "string" ? this.field(field).last() : field).click();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
    await this.page.keyboard.press("Tab");
  }

  /** Types into the field that has the cursor, and those after it. */
  async type(...texts: string[]) {
    for (const [index, text] of texts.entries()) {
      if (index > 0) await this.page.keyboard.press("Tab");
      if (text) await this.page.keyboard.insertText(text);
    }
  }

  sees(text: string | RegExp, within: Page | Locator = this.page) {
    return within.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Waits until the chat holds exactly these lines. */
  hears(...lines: string[]) {
    return eventually(() => this.page.locator(".bubble").allTextContents()).toEqual(lines);
  }

  choose(words: string) {
    return this.page.getByRole("group", { name: "Choices" }).getByText(words).click();
  }
}

export function eventually<T>(read: () => T | Promise<T>) {
  return expect.poll(read, { timeout: 20_000 });
}

/** A dialogue that branches, rejoins and sometimes loops back, for the cast of the starter. */
export function longDialogue(count: number) {
  const state = (at: number) => (at ? `S${at}` : "Start");
  return Array.from({ length: count }, (_, line) => {
    const from = Math.floor(line / 3);
    const to = line % 41 === 40 ? Math.floor(from / 2) : from + 1 + ((line * 7) % 23);
    return {
      from: state(from),
      to: state(to),
      text: `Line number ${line + 1}, in a good many words.`,
    };
  });
}
