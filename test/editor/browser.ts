import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { expect } from "vitest";

export const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 200 });

/** A Chromium that can reach the loopback address alone. */
export async function openBrowser() {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1"],
  });
  const context = await browser.newContext({
    viewport: { width: 1400, height: 860 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  context.setDefaultTimeout(20_000);
  return { browser, page: await context.newPage() };
}

/** What is looked at in the same way in either editor. */
export const looking = (page) => ({
  /** The frame of the view that holds the selector. */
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
  clipboard: () => page.evaluate(() => navigator.clipboard.readText()),
  screenshot: (name) => page.screenshot({ path: `build/screenshots/${name}.png` }),
});
