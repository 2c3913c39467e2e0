import { readFile, rm } from "node:fs/promises";
import { afterAll, afterEach, beforeAll } from "vitest";
import { eventually, looking } from "./browser";
import { startCodeServer } from "./code-server";
import { makeWorkspace } from "./workspace";

/** Starts VS Code with the packaged extension for a suite, and closes every tab after each test. */
export function useVsCode(onStart) {
  let server, code, folder;
  beforeAll(async () => {
    folder = await makeWorkspace();
    server = await startCodeServer({ install: true });
    code = workbench(server.page);
    await server.page.goto(`http://${server.address}/?folder=${encodeURIComponent(folder)}`);
    await code.file("caffeine.png").waitFor({ timeout: 60_000 });
    onStart({ page: server.page, pid: server.pid, code, folder });
  });

  afterEach(async ({ task }) => {
    const { page } = server;
    if (task.result.state === "fail") await code.screenshot(`failed ${task.name}`);
    await page.keyboard.press("Escape");
    while (await page.locator(".tab").count()) {
      await page.locator(".tab").first().click();
      await code.command("View: Revert and Close Editor");
      await page.waitForTimeout(200);
    }
  });

  afterAll(async () => {
    await server?.stop();
    await rm(folder, { recursive: true });
  });
}

/** What a person does in VS Code's window, and what they see there. */
function workbench(page) {
  async function quickOpen(text, choice) {
    await page.locator(".part.statusbar").click({ position: { x: 500, y: 8 } });
    await page.keyboard.press("F1");
    await page.locator(".quick-input-box input").fill(text);
    await page.locator(".quick-input-list .monaco-list-row", { hasText: choice }).first().click();
  }
  const file = (name) => page.locator(".explorer-folders-view .monaco-list-row", { hasText: name });

  return {
    ...looking(page),
    file,
    pick: (choice) => page.locator(".quick-input-list .monaco-list-row", { hasText: choice }).first().click(),
    async answer(text) {
      await page.locator(".quick-input-box input").fill(text);
      await page.keyboard.press("Enter");
    },
    /** Selects some words in the editor in front. */
    async find(words) {
      await page
        .locator(".editor-group-container.active .view-line")
        .first()
        .click({ position: { x: 1, y: 8 } });
      await page.keyboard.press("Control+F");
      await page.locator(".find-widget.visible textarea").first().fill("");
      await page.locator(".find-widget.visible textarea").first().fill(words);
      await page.locator(".currentFindMatch").first().waitFor();
      await page.keyboard.press("Escape");
    },
    command: (title) => quickOpen(`>${title}`, title),
    async open(name) {
      await quickOpen(name, name);
      await page.locator(".tab.active", { hasText: name }).first().waitFor();
    },
    /** Picks from a context menu, which is opened again if a refresh of the Explorer closes or misplaces it. */
    async choose(item, target, position) {
      const entry = page.getByRole("menuitem", { name: item, exact: true });
      await eventually(async () => {
        if (await page.locator(".monaco-menu").count()) await page.keyboard.press("Escape");
        await target.click({ button: "right", position, timeout: 3000 });
        // A menu ignores clicks for a moment after it opens.
        await entry.hover({ timeout: 2000 });
        await page.waitForTimeout(300);
        await entry.click({ timeout: 2000 });
        return true;
      }).toBe(true);
    },
    text: async () =>
      (await page.locator(".editor-group-container.active .view-lines").last().innerText()).replaceAll(
        "\u00a0",
        " ",
      ),
    lenses: () => page.locator(".codelens-decoration a").allInnerTexts(),
    /** The pieces of text that the extension has marked. */
    marked: () => page.evaluate(markedText),

    async copyImage(path) {
      const bytes = [...(await readFile(path))];
      await page.evaluate(
        (data) =>
          navigator.clipboard.write([
            new ClipboardItem({ "image/png": new Blob([new Uint8Array(data)], { type: "image/png" }) }),
          ]),
        bytes,
      );
    },
  };
}

/** A mark is a box laid behind the line, so its text is whatever lies over it. */
function markedText() {
  const characters = [];
  for (const span of document.querySelectorAll(".view-line span span")) {
    for (let offset = 0; offset < span.textContent.length; offset++) {
      const range = document.createRange();
      range.setStart(span.firstChild, offset);
      range.setEnd(span.firstChild, offset + 1);
      const { x, y, width, height } = range.getBoundingClientRect();
      characters.push({
        text: span.textContent[offset].replace("\u00a0", " "),
        x: x + width / 2,
        y: y + height / 2,
      });
    }
  }
  return [...document.querySelectorAll('.cdr[class*="TextEditorDecorationType"]')].map((mark) => {
    const { left, right, top, bottom } = mark.getBoundingClientRect();
    return characters
      .flatMap(({ text, x, y }) => (x > left && x < right && y > top && y < bottom ? [text] : []))
      .join("");
  });
}
