import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

/** Each layer of the engine may import from those after it; the folders of one layer are strangers. */
const LAYERS = [
  ["server", "cli"],
  ["engine"],
  ["dataset"],
  ["records"],
  ["document", "vision"],
  ["page", "text"],
  ["chem", "inference"],
];

/** @type {(files: string[], regex: string, message: string) => import("eslint").Linter.Config} */
const forbid = (files, regex, message) => ({
  files,
  rules: { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] },
});

const importDirection = LAYERS.flatMap((layer, depth) =>
  layer.map((folder) => {
    const others = [
      ...LAYERS.slice(0, depth + 1).flat(),
      ...(folder === "server" ? [] : ["protocol"]),
    ].filter((other) => other !== folder);
    const editors = folder === "server" ? "^vscode$" : "^vscode";
    return forbid(
      [`core/src/${folder}/**`],
      `^(\\.\\./)+(${[...others, "extension", "webviews"].join("|")})(/|$)|${editors}`,
      "Imports point one way: see docs/architecture.md.",
    );
  }),
);

const TESTS = ["**/*.test.ts", "test/*.ts", "test/{editor,packages,slurm,timings}/**", "vitest.config.ts"];

export default defineConfig(
  { ignores: ["dist", "build", ".vscode-test"] },
  js.configs.recommended,
  {
    files: ["**/*.mjs"],
    languageOptions: { globals: { process: "readonly", Buffer: "readonly" } },
    rules: { "no-unused-vars": ["error", { ignoreRestSiblings: true }] },
  },
  {
    files: ["**/*.{ts,tsx}"],
    ignores: TESTS,
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": "off",
      // VS Code's API declares as classes what it takes as plain objects.
      "@typescript-eslint/no-unsafe-class-instance-assignment": "off",
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "@typescript-eslint/restrict-template-expressions": [
        "error",
        { allowNumber: true, allowBoolean: true, allowNullish: true },
      ],
    },
  },
  { files: TESTS, extends: [typescript.configs.recommended] },
  importDirection,
  forbid(["core/src/protocol/**"], "^(?!\\./)", "The protocol is types alone, and imports nothing else."),
  forbid(["extension/**", "jupyter/**"], "core/src/(?!protocol$)", "A host knows only the protocol."),
  forbid(
    ["webviews/**"],
    "core/src/(?!protocol$)|extension/|jupyter|^vscode$",
    "A view knows only the protocol and its host interface.",
  ),
);
