export { DEVICE_CHOICES, DEVICE_NAMES, type Device, type DeviceChoice } from "../inference/device";
export type {
  ListedCompound,
  Panel,
  Reaction,
  RecognizedAtom,
  RecognizedBond,
  Structure,
  Warning,
  WarningType,
} from "../vision/structure";
export { createEngine, type Engine, type EngineOptions, type RecognizeOptions } from "./engine";
export { tag, type Tagged, type TextFormat } from "./tag";
export type { Action, ActionType, Entity, EntityType, Material, Measure, Role, Span } from "../text/types";
export type { Input, Outcome, Page, PageRange, PanelPage } from "./types";
