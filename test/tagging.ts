import { tag } from "../dist/index.js";

/** The source text of each entity of the given types. */
export async function found(text, ...types) {
  const { entities } = await tag(text);
  return entities.filter(({ type }) => types.includes(type)).map(({ start, end }) => text.slice(start, end));
}

export async function entity(text, type) {
  return (await tag(text)).entities.find((one) => one.type === type);
}

/** Each action as "Type: its whole phrase". */
export async function phrases(text) {
  return (await tag(text)).actions.map(({ type, start, end }) => `${type}: ${text.slice(start, end)}`);
}

export async function roles(text) {
  return Object.fromEntries(
    (await tag(text)).entities.filter(({ role }) => role).map(({ text: name, role }) => [name, role]),
  );
}
