import { cp, mkdir, mkdtemp, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { png, rdkitSvg } from "../drawings";
import { A4, grid, markush, pdfOf, scanOf, scheme } from "../pdfs";

export const markdown = (source, more = {}) => ({ cell_type: "markdown", metadata: {}, source, ...more });
export const notebookOf = (...cells) => ({
  nbformat: 4,
  nbformat_minor: 4,
  metadata: {
    language_info: { name: "python" },
    kernelspec: { name: "python3", display_name: "Python 3", language: "python" },
  },
  cells,
});

const SLIPS = `## N-(4-Bromophenyl)acetamide (**12**)

4-Bromoaniline (1.72 g, 12.0 mmol) was stirred with acetyl chloride (0.86 g, 11 mmol) in pyridine (10 mL) to give **12** (1.82 g, 85%).

## 4-Acetamidobiphenyl (**13**)

A mixture of **12** (214 mg, 2.00 mmol) and phenylboronic acid (146 mg, 1.20 mmol) in dioxane (12 mL) was heated for 12 h to give **13** (190 mg, 90%).
`;

/** Each editor must write just this when "methanol" is called a reactant, and must show it when it opens it. */
export const ANNOTATED = {
  text: "Benzoic acid (1.22 g) was dissolved in methanol (20 mL) and stirred for 2 h.",
  metadata: {
    version: 1,
    annotations: [
      {
        kind: "entity",
        type: "compound",
        role: "reactant",
        text: "methanol",
        before: " acid (1.22 g) was dissolved in ",
        after: " (20 mL) and stirred for 2 h.",
        start: 39,
        occurrences: 1,
      },
    ],
  },
};

/** A folder of things that a chemist might have open, with a space in its path. */
export async function makeWorkspace() {
  const folder = await mkdtemp(join(tmpdir(), "kekulens né "));
  const write = (name, content) => writeFile(join(folder, name), content);
  await cp("examples", folder, { recursive: true });
  await write("alanine.png", await png(rdkitSvg("C[C@H](N)C(=O)O")));
  await write("damaged.png", (await readFile("examples/caffeine.png")).subarray(0, 900));
  await write(
    "software.md",
    "# Widget\n\nAdd the package, remove the cache and wait 5 min. The solid red button runs a filter in 2 s.\n",
  );
  await write(
    "bare.md",
    "The amine is C[C@H](N)c1ccccc1 here. Per the `SOP`, `NO` and `CNS` are not drawn.\n",
  );
  await write("library.smi", "CCO ethanol\nC1CC broken\n");
  await write("assay.csv", 'name,smiles\n"2,4-dichlorophenol",Oc1ccc(Cl)cc1Cl\n');
  await write("plain.txt", "Benzaldehyde (1.06 g, 10 mmol) was dissolved in methanol (20 mL).\n");
  await write("empty.md", "");
  await write("slips.md", SLIPS);
  await write(
    "stock.csv",
    "Name;Smiles;Note\n<img src=x onerror=alert(1)>;CCO;=cmd\nspirit;OCC;\nlactic acid;C[C@H](O)C(=O)O;\nbroken;C1CC;\n",
  );
  await write("racemate.md", "`C[C@H](O)[C@@H](C)N |&1:1,3|`\n");
  await write(
    "annotated.ipynb",
    JSON.stringify(notebookOf(markdown(ANNOTATED.text, { metadata: { kekulens: ANNOTATED.metadata } }))),
  );
  await write("fresh.ipynb", JSON.stringify(notebookOf(markdown(ANNOTATED.text))));
  const legend = (page) => [markush(page), page.centred("7a R1 = F, R2 = H; 7b R1 = Cl, R2 = Me", 300, 255)];
  await write("paper.pdf", await pdfOf(grid, legend, scheme));
  await write("long.pdf", await pdfOf(...Array(150).fill(grid)));
  const scan = await scanOf(
    await pdfOf((page) => [
      page.molecule("CC(=O)Nc1ccc(O)cc1", 300, 200),
      page.centred("Paracetamol", 300, 245),
    ]),
  );
  await mkdir(join(folder, "scans"));
  await write("scans/scan.pdf", await pdfOf((page) => page.picture(scan, 0, 0, ...A4)));

  const picture = (await readFile("examples/caffeine.png")).toString("base64");

  const cells = [
    markdown(
      "Benzaldehyde (1.06 g, 10 mmol) was dissolved in methanol (20 mL) and stirred for 2 h.\n\n```smiles\nO=Cc1ccccc1 benzaldehyde\n```",
    ),
    {
      cell_type: "code",
      metadata: {},
      execution_count: 1,
      source: 'mol = Chem.MolFromSmiles("CCO")',
      outputs: [{ output_type: "display_data", metadata: {}, data: { "image/png": picture } }],
    },
    markdown("The mixture was filtered and concentrated in vacuo.\n\n![shot](attachment:shot.png)", {
      attachments: { "shot.png": { "image/png": picture } },
    }),
  ];
  await write("notes.ipynb", JSON.stringify(notebookOf(...cells)));
  return folder;
}
