import { LSPErrorCodes, ProgressType, ResponseError, type Connection } from "vscode-languageserver/node";
import { createEngine, type Engine } from "../engine/engine";
import type { Page } from "../engine/types";
import { DEVICE_NAMES, type DeviceChoice } from "../inference/device";
import type { ImageResult, PageView } from "../protocol";
import { notify, onRequest } from "./messages";

export function serveRecognition(connection: Connection): void {
  let current: { device: DeviceChoice; engine: Engine } | undefined;

  function engineFor(device: DeviceChoice): Engine {
    if (current?.device !== device) {
      current?.engine.dispose();
      current = {
        device,
        engine: createEngine({
          device,
          onDevice: (taken) => notify(connection, "kekulens/device", DEVICE_NAMES[taken]),
        }),
      };
    }
    return current.engine;
  }

  onRequest(connection, "kekulens/recognize", async ({ images, device, token }, cancellation) => {
    const stop = new AbortController();
    cancellation.onCancellationRequested(() => stop.abort());
    const inputs = images.map((image) =>
      "path" in image ? image.path : Buffer.from(image.base64, "base64"),
    );
    let done = 0;
    try {
      for await (const outcome of engineFor(device).recognizeAll(inputs, {
        display: true,
        signal: stop.signal,
      })) {
        const result = outcome.error
          ? { pages: [], error: outcome.error.message }
          : { pages: outcome.pages.map(viewOf) };
        await connection.sendProgress(new ProgressType<ImageResult>(), token, {
          name: images[done++].name,
          ...result,
        });
      }
    } catch (error) {
      throw new ResponseError(
        stop.signal.aborted ? LSPErrorCodes.RequestCancelled : LSPErrorCodes.RequestFailed,
        (error as Error).message,
      );
    }
    return null;
  });
}

function viewOf({ page, width, height, structures, display }: Page): PageView {
  return {
    page,
    width,
    height,
    original: display?.original ?? "",
    structures: structures.map(({ box, smiles, inchi, inchiKey, molfile, confidence, warnings }, index) => ({
      box,
      smiles,
      inchi,
      inchiKey,
      molfile,
      confidence,
      warnings: warnings.map(({ message }) => message),
      svg: display?.redrawn[index] ?? "",
    })),
  };
}
