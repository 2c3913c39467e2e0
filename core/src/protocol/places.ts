export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Place {
  uri: string;
  position: Position;
}

export interface Selection {
  uri: string;
  range: Range;
}

export interface TextEdit {
  range: Range;
  newText: string;
}

/** x, y, width and height. */
export type Box = [number, number, number, number];

/** In a file on disk: offsets, within `cell` in a notebook; or a page and a box. */
export interface Location {
  start?: number;
  end?: number;
  cell?: number;
  paragraph?: number;
  line?: number;
  page?: number;
  box?: Box;
}
