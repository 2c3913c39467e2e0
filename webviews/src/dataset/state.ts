import { createContext, useContext, useMemo } from "react";
import type { Location, PagePicture, RowView, Summary } from "../../../core/src/protocol";
import { useFetched, useHost, type Fetched } from "../parts/context";

/** A page to show in the review, with a record or a box on it. */
export interface Focus {
  source: string;
  page: number;
  id?: string;
  box?: Location["box"];
}

export interface DatasetState {
  /** Goes up whenever the records may have changed. */
  revision: number;
  summary: Summary;
  /** Shows a place: a page in the review, and text in its own editor. */
  open: (source: string, location: Location, id?: string) => void;
}

export const DatasetContext = createContext(undefined as unknown as DatasetState);
export const useDataset = (): DatasetState => useContext(DatasetContext);

const MOST_PICTURES = 30;
const pictures = new Map<string, Promise<PagePicture>>();

export const forgetPictures = (): void => pictures.clear();

/** Every crop of a page is cut from one picture of it. */
export function usePicture(source: string | undefined, page: number | undefined): Fetched<PagePicture> {
  const { call } = useHost();
  const key = `${page} ${source}`;
  const fetched = useFetched(key, () => {
    if (!source || !page) return undefined;
    const picture = pictures.get(key) ?? call("picture", { source, page });
    pictures.delete(key);
    pictures.set(key, picture);
    picture.catch(() => pictures.delete(key));
    if (pictures.size > MOST_PICTURES) pictures.delete([...pictures.keys()][0]);
    return picture;
  });
  return useMemo(
    () => (fetched.isLoading ? { isLoading: true } : fetched),
    [fetched.isLoading, fetched.value, fetched.error],
  );
}

export function placeOf({ path, page, line, paragraph, cell }: NonNullable<RowView["source"]>): string {
  const [word, number] =
    Object.entries({ "p.": page, line, "¶": paragraph, cell }).find(([, value]) => value !== undefined) ?? [];
  return word && (word !== "p." || /\.(pdf|tiff?)$/i.test(path)) ? `${path}, ${word} ${number}` : path;
}

export const STATUS_NAMES = {
  new: "To review",
  accepted: "Accepted",
  rejected: "Rejected",
  merged: "Merged",
};
