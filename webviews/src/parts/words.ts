export const counted = (count: number, thing: string): string =>
  `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;

export const percent = (share: number): string => `${Math.floor(share * 100)}%`;

export const SURE = 0.9;
export const DOUBTFUL = 0.6;

export const levelOf = (confidence: number): string =>
  confidence >= SURE ? "sure" : confidence >= DOUBTFUL ? "doubtful" : "unsure";
