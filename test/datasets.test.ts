import { once } from "node:events";
import { existsSync, readFileSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { afterAll, describe, expect, test } from "vitest";
import { rdkit, withMol } from "../core/src/chem/rdkit";
import { startServer } from "./bench/client";
import { file, folder, lines, recordsIn, run, start, textOf } from "./command";
import { canonical, png, rdkitSvg } from "./drawings";
import { grid, pdfOf, SIX } from "./pdfs";

const HEADER = '{"kekulens":"dataset","version":1}\n';
const ALL = { query: { status: "all" }, first: 0, count: 100 };
const windows = [await startServer(resolve("dist/server.js")), await startServer(resolve("dist/server.js"))];
afterAll(() => windows.forEach(({ stop }) => stop()));

/** A dataset as one editor window has it open. */
async function opened(name, { connection } = windows[0]) {
  const ask = (method, params = {}) =>
    connection.sendRequest(`kekulens/dataset/${method}`, { ...params, path: join(folder, name) });
  await ask("open", { pending: [] });
  return { ask, edit: (edit) => ask("edit", { edit }), rows: async () => (await ask("rows", ALL)).rows };
}

let count = 0;
const fresh = () => `${count++}.kekulens.jsonl`;
function imported(name, content) {
  const dataset = fresh();
  run("import", file(name, content), "--into", dataset);
  return dataset;
}
const gist = (dataset) =>
  recordsIn(dataset).map(({ smiles, label, name, columns }) => ({ smiles, label, name, columns }));

describe("importing", () => {
  const CLEAN = "SMILES,ID,pKa\nOCC,1a,15.9\nc1ccccc1O,1b,10.0\n";
  const EXPECTED = [
    { smiles: "CCO", label: "1a", columns: { pKa: "15.9" } },
    { smiles: "Oc1ccccc1", label: "1b", columns: { pKa: "10.0" } },
  ];

  test.each([
    ["clean.csv", CLEAN],
    ["excel.csv", `\ufeff${CLEAN.replaceAll(",", ";").replaceAll("\n", "\r\n")};;\r\n`],
    ["titled.csv", `Acidities,,\n\n${CLEAN.replace("SMILES", "Smiles")}`],
    ["tabs.tsv", CLEAN.replaceAll(",", "\t")],
  ])("%s", (name, content) => expect(gist(imported(name, content))).toEqual(EXPECTED));

  test("keeps a bad row, and marks it", () => {
    const [good, bad] = recordsIn(imported("bad.smi", "CCO ethanol\nC1CC broken\n"));
    expect([good.smiles, bad.smiles, bad.label]).toEqual(["CCO", null, "broken"]);
    expect(bad.reading).toMatchObject({
      written: "C1CC",
      warnings: [expect.stringContaining("not a valid")],
    });
  });

  test("says why a table has no structures", () => {
    const { status, stderr } = run("import", file("plain.csv", "a,b\n1,2\n"), "--into", fresh());
    expect([status, stderr]).toEqual([1, expect.stringContaining('no column is headed "SMILES"')]);
  });
});

describe("exporting", () => {
  const TABLE =
    'SMILES,name,"IC50\n(nM)",note\nOc1ccc(Cl)cc1Cl,"2,4-dichlorophenol",-12,=cmd|calc\nC[C@H](O)[C@@H](C)N |&1:1|,,>10,\n';
  const dataset = imported("awkward.csv", TABLE);

  test("CSV and back loses nothing, and runs no formula", () => {
    const csv = run("export", dataset).stdout;
    expect(parse(csv, { columns: true })[0]).toMatchObject({
      name: "2,4-dichlorophenol",
      "IC50\n(nM)": "-12",
      note: "'=cmd|calc",
    });
    expect(gist(imported("again.csv", csv))).toMatchObject(JSON.parse(JSON.stringify(gist(dataset))));
  });

  test("XLSX holds text and numbers, and no formula", () => {
    run("export", dataset, "--format", "xlsx", "-o", "out.xlsx");
    const xml = Object.values(unzipSync(readFileSync(join(folder, "out.xlsx"))))
      .map((part) => strFromU8(part))
      .join();
    expect([xml.includes("=cmd|calc"), xml.includes("<v>-12</v>"), xml.includes("<f>")]).toEqual([
      true,
      true,
      false,
    ]);
  });

  test("any molecule and any text come back from CSV, SDF and JSON Lines", () => {
    const piece = fc.constantFrom(
      "C",
      "N",
      "[C@H](F)",
      "[C@@H](Cl)",
      "C(=O)",
      "C/C=C/C",
      "C/C=C\\C",
      "c1ccc(cc1)",
      "[13CH2]",
      "C([NH3+])",
    );
    const text = fc
      .array(fc.constantFrom("a", "é", ",", '"', ";", "=", "'", "<", "$$$$", "1", " b", "μ"), {
        minLength: 1,
        maxLength: 6,
      })
      .map((parts) => parts.join("").trim());
    const made = fc.sample(fc.tuple(fc.array(piece, { minLength: 1, maxLength: 6 }), text), {
      seed: 1,
      numRuns: 80,
    });
    const records = made.map(([pieces, note], index) => ({
      id: String(100 + index),
      smiles: canonical(`C${pieces.join("")}O`),
      columns: { note },
    }));
    const source = file(fresh(), HEADER + records.map((record) => JSON.stringify(record)).join("\n"));
    const wanted = records.map(({ smiles, columns }) => ({ smiles, columns }));
    for (const format of ["csv", "sdf"])
      expect(gist(imported(`any.${format}`, run("export", source, "--format", format).stdout))).toMatchObject(
        wanted,
      );
    expect(lines(run("export", source, "--format", "jsonl"))).toMatchObject(wanted);
  });

  test("a drawing with labels has one InChIKey in every format, and its crop has its label", async () => {
    const [name, picture] = [
      fresh(),
      await png(rdkitSvg("*c1ccc(*)cc1", { atomLabels: { 0: "OMe", 5: "F<sub>3</sub>C" } })),
    ];
    run("recognize", file("labels.png", picture), "--into", name);
    const keyOf = (text) => withMol(text, (mol) => rdkit.get_inchikey_for_inchi(mol.get_inchi()));
    const [sdf, [row]] = [
      run("export", name, "--format", "sdf").stdout,
      parse(run("export", name).stdout, { columns: true }),
    ];
    expect([keyOf(sdf), keyOf(row.smiles), row.inchiKey]).toEqual(
      Array(3).fill(keyOf("COc1ccc(C(F)(F)F)cc1")),
    );
    expect(sdf).toMatch(/SMT +\d OMe/);
    run("export", name, "--format", "images", "-o", "crops");
    const [crop] = parse(textOf("crops/labels.csv"), { columns: true });
    expect(lines(run("recognize", "--format", "jsonl", `crops/${crop.image}`))[0].smiles).toBe(crop.smiles);
  });
});

describe("the file", () => {
  test("of format version 1 opens whole, and keeps fields that are not ours", async () => {
    const stored = readFileSync("test/fixtures/version-1.kekulens.jsonl", "utf8").replaceAll(
      /^\{/gm,
      '{"theirs":[1],',
    );
    const name = file(fresh(), stored);
    const [before, { ask, edit, rows }] = [recordsIn(name), await opened(name)];
    expect(await rows()).toHaveLength(before.length);
    await edit({ type: "label", ids: [before[0].id], label: "new" });
    await ask("save");
    expect(recordsIn(name)).toEqual(
      before.with(0, { ...before[0], label: "new", correction: { ...before[0].correction, label: "new" } }),
    );
    expect(textOf(name).split("\n")[0]).toBe(stored.split("\n")[0]);
  });

  test.each([
    ['{"kekulens":"dataset","version":2}\n{"smiles":"C"}\n', "update Kekulens"],
    [`${HEADER}<<<<<<< HEAD\n`, "line 2 is part of a merge conflict"],
    [`${HEADER}{"smiles":"C\n`, "line 2 is not a JSON object"],
  ])("is left untouched when it cannot be read whole: %#", (content, cause) => {
    const name = file(fresh(), content);
    expect(run("recognize", "examples/caffeine.png", "--into", name)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(cause),
    });
    expect(textOf(name)).toBe(content);
  });

  test("is as it was once any edits are undone", async () => {
    const name = imported("six.smi", SIX.join("\n"));
    const [before, { ask, edit }] = [recordsIn(name), await opened(name)];
    const ids = fc.uniqueArray(fc.constantFrom(...before.map(({ id }) => id)), { minLength: 1 });
    const anyEdit = fc.oneof(
      fc.record({ type: fc.constant("status"), ids, status: fc.constantFrom("accepted", "rejected") }),
      fc.record({
        type: fc.constant("column"),
        ids,
        column: fc.constantFrom("a", "__proto__"),
        value: fc.string(),
      }),
      fc.record({ type: fc.constantFrom("merge", "remove", "names"), ids }),
      fc.record({
        type: fc.constant("structure"),
        id: fc.constantFrom(undefined, before[0].id),
        structure: fc.constantFrom("CCN", "toluene"),
      }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(anyEdit, { maxLength: 5 }), async (edits) => {
        const undos = [];
        for (const one of edits) undos.unshift((await edit(one)).inverse);
        await ask("save");
        for (const changes of undos) await ask("apply", { changes });
        await ask("save");
        expect(recordsIn(name)).toEqual(before);
      }),
      { seed: 1, numRuns: 30 },
    );
  });
});

test("duplicates are grouped by kind, and a racemate is not its enantiomer", async () => {
  const pairs = [
    "CCO",
    "OCC",
    "NCc1ccccc1",
    "Cl.NCc1ccccc1",
    "C[C@H](O)[C@@H](C)N",
    "C[C@H](O)[C@@H](C)N |&1:1,3|",
    "Oc1ccccn1",
    "O=c1cccc[nH]1",
    "CCC",
  ];
  const { ask } = await opened(imported("twins.smi", pairs.join("\n")));
  const { groups } = await ask("duplicates", { first: 0, count: 9 });
  expect(groups.map(({ kind }) => kind).sort()).toEqual([
    "identical",
    "salt form",
    "stereo variant",
    "tautomer",
  ]);
});

test("a re-run keeps what a person decided, and shows what changed", async () => {
  const name = fresh();
  run("recognize", file("grid.pdf", await pdfOf(grid)), "--into", name);
  const [{ ask, edit }, ids] = [await opened(name), recordsIn(name).map(({ id }) => id)];
  await edit({ type: "structure", id: ids[0], structure: "Sc1ccccc1" });
  await edit({ type: "status", ids: [ids[1]], status: "rejected" });
  await ask("save");
  // As though an older model had misread the third.
  file(
    name,
    textOf(name)
      .replaceAll("O=Cc1ccco1", "O=Cc1cccs1")
      .replace(/"model":"[^"]*"/g, '"model":"older"'),
  );
  expect(run("recognize", "grid.pdf", "--into", name).stderr).toContain("1 changed, 5 unchanged");
  expect(recordsIn(name).slice(0, 3)).toMatchObject([
    { smiles: "Sc1ccccc1", reading: { smiles: "Oc1ccccc1" } },
    { status: "rejected" },
    { smiles: "O=Cc1ccco1", change: { kind: "changed", was: "O=Cc1cccs1" } },
  ]);
});

describe("nothing saved is lost when", () => {
  test("two windows edit one record", async () => {
    const name = imported("shared.smi", "CCO\n");
    const [ids, both] = [[recordsIn(name)[0].id], [await opened(name), await opened(name, windows[1])]];
    await both[0].edit({ type: "label", ids, label: "7" });
    await both[1].edit({ type: "status", ids, status: "accepted" });
    await Promise.all(both.map(({ ask }) => ask("save")));
    expect(recordsIn(name)).toMatchObject([{ label: "7", status: "accepted" }]);
  });

  test("a job is killed, and the same command goes on", async () => {
    const picture = readFileSync("examples/caffeine.png");
    for (let copy = 0; copy < 250; copy++) file(`many/${copy}.png`, picture);
    const name = fresh();
    const job = start("recognize", "many", "--device", "cpu", "--into", name);
    await expect.poll(() => existsSync(join(folder, name)), { timeout: 20_000, interval: 5 }).toBe(true);
    job.kill("SIGKILL");
    await once(job, "exit");
    const saved = recordsIn(name).length;
    expect(run("recognize", "many", "--device", "cpu", "--into", name).stderr).toContain(
      `${250 - saved} added, ${saved} file`,
    );
    expect(new Set(recordsIn(name).map(({ source }) => source.path)).size).toBe(250);
  });

  test("the writer is killed while it writes", async () => {
    const big =
      HEADER +
      Array.from(
        { length: 30_000 },
        (_, id) => `{"id":"${id}","smiles":"C","name":"${"x".repeat(900)}"}\n`,
      ).join("");
    const name = file(fresh(), big);
    const job = start("import", file("one.smi", "CCO"), "--into", name);
    while (!existsSync(join(folder, `.${name}.partial`)));
    job.kill("SIGKILL");
    await once(job, "exit");
    expect(textOf(name) === big || recordsIn(name).length === 30_001).toBe(true);
    // Saves waiting for the dead writer's lock to go stale.
    if (existsSync(join(folder, `${name}.lock`))) utimesSync(join(folder, `${name}.lock`), 0, 0);
    run("import", "one.smi", "--into", name);
    expect(recordsIn(name)).toHaveLength(30_001);
  });

  test.runIf(existsSync("/dev/full"))("the disk is full", async () => {
    const name = imported("few.smi", "CCO\n");
    const [before, { ask, edit }] = [textOf(name), await opened(name)];
    await edit({ type: "structure", structure: "CCN" });
    symlinkSync("/dev/full", join(folder, `.${name}.partial`));
    await expect(ask("save")).rejects.toThrow("no space left");
    expect(textOf(name)).toBe(before);
    await ask("save");
    expect(recordsIn(name)).toHaveLength(2);
  });

  test("the file is deleted under an open editor", async () => {
    const name = imported("gone.smi", "CCO\n");
    const { ask, edit } = await opened(name);
    await edit({ type: "structure", structure: "CCN" });
    rmSync(join(folder, name));
    await ask("save");
    expect(recordsIn(name).map(({ smiles }) => smiles)).toEqual(["CCO", "CCN"]);
  });
});
