// What a person does in the views, which are the same in both editors.
import { readFile } from "node:fs/promises";
import { expect } from "vitest";
import { eventually } from "./browser";

export const recordsIn = async (path) =>
  (await readFile(path, "utf8"))
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => JSON.parse(line));

export const progressOf = (view) => view.locator(".progress [role=status]").innerText();

export async function openSketcher(editor) {
  const sketcher = await editor.frameWith("[data-view=sketcher]");
  await sketcher.getByText("Apply", { exact: true }).waitFor({ timeout: 60_000 });
  return sketcher;
}

/** Makes the atom with one element another, with Ketcher's own tools, and applies that. */
export async function swapAtom(sketcher, from, to) {
  await sketcher.getByTestId(`${to}-button`).click();
  const { x, y, width, height } = await sketcher
    .locator("[data-testid=canvas] text", { hasText: new RegExp(`^${from}$`) })
    .first()
    .boundingBox();
  await sketcher.page().mouse.click(x + width / 2, y + height / 2);
  await sketcher.getByText("Apply", { exact: true }).click();
}

/** Corrects 4b of the grid in paper.pdf to its bromide, and accepts it. */
export async function correctInReview(editor, view) {
  await view.locator("aside li", { hasText: "4b" }).locator("button").click();
  await eventually(() => view.locator("aside article code").innerText()).toBe("Nc1ccc(Cl)cc1");
  await eventually(() => view.locator("svg.page .overlay text").allTextContents()).toEqual(
    expect.arrayContaining(["N", "Cl"]),
  );
  await view.getByText("4-chloroaniline").first().waitFor();
  await view.page().keyboard.press("e");
  await swapAtom(await openSketcher(editor), "Cl", "Br");
  await eventually(() => view.locator("aside article code").innerText()).toBe("Nc1ccc(Br)cc1");
  await view.locator("aside li", { hasText: "4b" }).locator("button").click();
  await view.page().keyboard.press("a");
  await eventually(() => progressOf(view)).toContain("1 accepted");
}
