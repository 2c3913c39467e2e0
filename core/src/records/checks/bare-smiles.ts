import type { Rule } from "./rule";
import { eachSmiles } from "./smiles";

/** A SMILES whose brackets or stars Markdown would take for its own. */
export const bareSmiles: Rule = {
  name: "bare-smiles",
  async *check(scope) {
    const isAtRisk = (smiles: string): boolean => /\]\(|\]\[|\*.*\*|\\\W/.test(smiles);
    for await (const { part, start, end, smiles, isValid } of eachSmiles(
      scope,
      (found, { isMarkdown }) => isMarkdown && !!found.isBare && isAtRisk(found.smiles),
    )) {
      const fix = { start, end, title: "Wrap the SMILES in backticks", text: `\`${smiles}\`` };
      if (isValid)
        yield {
          part,
          start,
          end,
          message: "Markdown would read part of this SMILES as a link or as emphasis. Put it in backticks.",
          fixes: [fix],
        };
    }
  },
};
