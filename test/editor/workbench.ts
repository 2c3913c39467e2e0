import { readFile } from "node:fs/promises";
import { expect } from "vitest";

export const eventually = (read) => expect.poll(read, { timeout: 15_000, interval: 200 });

/** What a person does in VS Code's window, and what they see there. */
export function workbench(page) {
  async function quickOpen(text, choice) {
    await page.locator(".part.statusbar").click({ position: { x: 500, y: 8 } });
    await page.keyboard.press("F1");
    await page.locator(".quick-input-box input").fill(text);
    await page.locator(".quick-input-list .monaco-list-row", { hasText: choice }).first().click();
  }
  const file = (name) => page.locator(".explorer-folders-view .monaco-list-row", { hasText: name });

  return {
    file,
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
    /** The frame of the webview that holds the selector. */
    async frameWith(selector) {
      let found;
      await eventually(async () => {
        for (const frame of page.frames())
          if (
            await frame
              .locator(selector)
              .count()
              .catch(() => 0)
          )
            found = frame;
        return found;
      }).toBeDefined();
      return found;
    },
    text: async () =>
      (await page.locator(".editor-group-container.active .view-lines").last().innerText()).replaceAll(
        "\u00a0",
        " ",
      ),
    lenses: () => page.locator(".codelens-decoration").allInnerTexts(),
    /** The pieces of text that the extension has marked. */
    marked: () => page.evaluate(markedText),
    clipboard: () => page.evaluate(() => navigator.clipboard.readText()),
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
    screenshot: (name) => page.screenshot({ path: `build/screenshots/${name}.png` }),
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
