import { defineConfig } from "vitest/config";

const oneAtATime = (name, seconds) => ({
  test: {
    name,
    include: [`test/${name}/*.test.ts`],
    testTimeout: seconds * 1000,
    hookTimeout: 120_000,
    fileParallelism: false,
  },
});

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "engine",
          include: ["{core,webviews}/**/*.test.ts", "test/*.test.ts"],
          testTimeout: 60_000,
        },
      },
      oneAtATime("editor", 120),
      oneAtATime("packages", 120),
      oneAtATime("slurm", 600),
      oneAtATime("timings", 600),
    ],
  },
});
