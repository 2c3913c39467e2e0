import { looking } from "./browser";

/** What a person does in JupyterLab's window, and what they see there. */
export function lab(page) {
  const execute = (command, args = {}) =>
    page.evaluate(([id, given]) => void window.jupyterapp.commands.execute(id, given), [command, args]);
  const file = (name) => page.locator(".jp-DirListing-item", { has: page.getByText(name, { exact: true }) });
  const front = () => page.locator(".jp-NotebookPanel:visible");
  const accept = () => page.locator(".jp-Dialog .jp-mod-accept").click();

  return {
    ...looking(page),
    execute,
    file,
    front,
    accept,
    async visit(url) {
      await page.goto(url);
      await file("caffeine.png").waitFor({ timeout: 60_000 });
      await page.evaluate(() => window.jupyterapp.restored);
    },
    async open(path, options = {}) {
      await execute("docmanager:open", { path, ...options });
      await page.locator(".lm-TabBar-tab.jp-mod-current", { hasText: path }).waitFor();
    },
    async editFirstCell() {
      await front().locator(".jp-RenderedMarkdown").first().dblclick();
      await front().locator(".cm-content:visible").first().click();
      await page.keyboard.press("Control+Home");
    },
    async command(title) {
      await page.keyboard.press("Control+Shift+C");
      await page.locator(".jp-ModalCommandPalette input").fill(title);
      await page.locator(".lm-CommandPalette-item", { hasText: title }).first().click();
    },
    async choose(item, target) {
      await target.click({ button: "right" });
      await page
        .locator(".lm-Menu-itemLabel")
        .getByText(item, { exact: true })
        .filter({ visible: true })
        .click();
    },
    async pick(choice) {
      await page.locator(".kekulens-choices option", { hasText: choice }).first().click();
      await accept();
    },
    async answer(text) {
      await page.locator(".jp-Dialog input").fill(text);
      await accept();
    },
    marked: () => page.locator(".kekulens-mark:visible").allInnerTexts(),
    /** In rendered Markdown. */
    painted: (kind) =>
      page.evaluate((name) => [...(CSS.highlights.get(name) ?? [])].map(String), `kekulens-${kind}`),
    /** The middle of the first range of that kind. */
    pointOf: (kind) =>
      page.evaluate((name) => {
        const { x, y, width, height } = [...CSS.highlights.get(name)][0].getBoundingClientRect();
        return [x + width / 2, y + height / 2];
      }, `kekulens-${kind}`),
    text: () => page.evaluate(() => window.jupyterapp.shell.currentWidget.context.model.toString()),
    isDirty: async () => (await page.locator(".lm-TabBar-tab.jp-mod-dirty").count()) > 0,
    closeAll: () =>
      page.evaluate(() => [...window.jupyterapp.shell.widgets("main")].forEach((widget) => widget.dispose())),
  };
}
