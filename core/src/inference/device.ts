export const DEVICE_CHOICES = ["auto", "cpu", "gpu"] as const;
export type DeviceChoice = (typeof DEVICE_CHOICES)[number];

/** An ONNX Runtime execution provider. */
export type Device = "cpu" | "cuda" | "dml" | "coreml" | "webgpu";

export const DEVICE_NAMES: Record<Device, string> = {
  cpu: "CPU",
  cuda: "GPU (CUDA)",
  dml: "GPU (DirectML)",
  coreml: "GPU (Core ML)",
  webgpu: "GPU (WebGPU)",
};

/** The ways to reach a GPU on a platform, in the order to try them. */
export function gpuDevices(platform: NodeJS.Platform = process.platform): Device[] {
  if (platform === "win32") return ["dml", "webgpu"];
  // Core ML compiles the network again for each picture size, which WebGPU does not.
  if (platform === "darwin") return ["webgpu", "coreml"];
  return ["cuda", "webgpu"];
}
