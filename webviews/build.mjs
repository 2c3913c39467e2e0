import { build } from "esbuild";
import { writeNotices } from "../core/packaging/notices.mjs";

export const VIEWS = "build/views";

export async function buildViews() {
  const { metafile } = await build({
    entryPoints: ["webviews/src/main.tsx", "webviews/src/sketcher.tsx"],
    outdir: VIEWS,
    bundle: true,
    target: "es2022",
    minify: true,
    metafile: true,
    logLevel: "error",
    // Ketcher expects Node's globals.
    define: { global: "globalThis", "process.env.NODE_ENV": '"production"' },
    banner: { js: "var process={env:{}};" },
    // Paper's full build evaluates scripts, which the views' policy forbids.
    alias: { paper: "paper/dist/paper-core.js" },
  });
  await writeNotices(VIEWS, [metafile]);
}
