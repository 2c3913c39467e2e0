/** Names what went wrong with one input. The others go on, and the exit status tells of it. */
export function complain(message: string): void {
  if (process.stderr.isTTY) process.stderr.clearLine(0);
  console.error(message);
  process.exitCode = 1;
}

/** A line that the next one overwrites, shown only on a terminal. */
export function showProgress(message: string): void {
  if (!process.stderr.isTTY) return;
  process.stderr.clearLine(0);
  process.stderr.write(`${message.slice(0, process.stderr.columns - 1)}\r`);
}

export const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? "" : "s"}`;
