import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { startServer, type Client } from "./client";
import { residentMegabytes, timed } from "./measure";
import { readRecords } from "./text-sets";

const DOCUMENT_CHARACTERS = 200_000;
const TRIALS = 200;
const TYPED = "Then methanol (5 mL) was added. ";
/** Milliseconds between keystrokes, in which the checks get to work. */
const PAUSE = 60;
const SCREEN_LINES = 85;

function summary([first, ...rest]: readonly number[], { pid }: Client): object {
  const sorted = rest.toSorted((a, b) => a - b);
  const at = (share: number): number => Math.round(sorted[Math.floor(share * sorted.length)]);
  return {
    "first ms": Math.round(first),
    "median ms": at(0.5),
    "95th percentile ms": at(0.95),
    "engine MB": Math.round(residentMegabytes(pid)),
  };
}

/** From a path to the pictures that the panel shows. */
async function recognition(data: string): Promise<object> {
  const folder = join(data, "eval/drawings/uspto/images");
  const names = (await readdir(folder)).sort();
  const client = await startServer();
  const times = [];
  for (let trial = 0; trial <= TRIALS; trial++) {
    const name = names[Math.floor((trial * names.length) / (TRIALS + 1))];
    times.push(
      await timed(() =>
        client.connection.sendRequest("kekulens/recognize", {
          images: [{ name, path: join(folder, name) }],

          token: name,
        }),
      ),
    );
  }
  const row = summary(times, client);
  client.stop();
  return row;
}

/** From a keystroke to a screen's highlights, the outline, and the steps of the procedure being typed in. */
async function typing(data: string, isBusy: boolean): Promise<object> {
  const paragraphs = (await readRecords(data, "chemtrans.jsonl.gz")).map(
    ({ text }, index) => `## Run ${index}\n\n${text.replace(/\s+/g, " ")}\n\n`,
  );
  const text = paragraphs.join("").repeat(2).slice(0, DOCUMENT_CHARACTERS);
  const lines = text.split("\n").length;
  const uri = "file:///notes.md";
  const client = await startServer();
  const refresh = (line: number): Promise<unknown> =>
    Promise.all([
      client.connection.sendRequest("kekulens/highlights", {
        uri,
        range: {
          start: { line: Math.max(0, line - SCREEN_LINES), character: 0 },
          end: { line: line + SCREEN_LINES, character: 0 },
        },
      }),
      client.connection.sendRequest("kekulens/procedures", { uris: [uri] }),
      client.connection.sendRequest("kekulens/steps", { uri, position: { line, character: 0 } }),
    ]);
  const times = [await timed(() => client.open(uri, "markdown", text).then(() => refresh(0)))];
  const pdfs = isBusy ? await readdir(join(data, "eval/pages/pdfs")) : [];
  const images = pdfs.map((name) => ({ name, path: join(data, "eval/pages/pdfs", name) }));
  // Stopping the server ends the job unfinished.
  client.connection.sendRequest("kekulens/recognize", { images, token: "job" }).catch(() => undefined);
  for (let trial = 0; trial < TRIALS; trial++) {
    await setTimeout(PAUSE);
    const at = {
      line: 2 + 4 * ((Math.floor(trial / TYPED.length) * 17) % Math.floor(lines / 4)),
      character: trial % TYPED.length,
    };
    const change = {
      textDocument: { uri, version: trial + 2 },
      contentChanges: [{ range: { start: at, end: at }, text: TYPED[at.character] }],
    };
    times.push(
      await timed(() =>
        client.connection.sendNotification("textDocument/didChange", change).then(() => refresh(at.line)),
      ),
    );
  }
  const row = summary(times, client);
  client.stop();
  return row;
}

export async function benchLatency(data: string): Promise<void> {
  console.table({
    "one image": await recognition(data),
    "a keystroke in 200 kB": await typing(data, false),
    "the same during a PDF job": await typing(data, true),
  });
}
