import { useRef, useState, type PointerEvent, type ReactElement } from "react";
import type { Box, PagePicture, RowView } from "../../../core/src/protocol";
import { OverlayMarks } from "../parts/overlay";

interface Props {
  picture: PagePicture;
  rows: RowView[];
  current?: RowView;
  /** A sentence or a cell to point out. */
  marked?: Box;
  isZoomed: boolean;
  isOverlaid: boolean;
  onChoose: (row: RowView) => void;
  onBox: (box: Box, id?: string) => Promise<unknown>;
}

/** Left, top, right and bottom: 1 for each side that a drag moves. */
type Sides = readonly number[];

const CORNERS: Sides[] = [
  [1, 1, 0, 0],
  [0, 1, 1, 0],
  [0, 0, 1, 1],
  [1, 0, 0, 1],
];
const WHOLE_BOX: Sides = [1, 1, 1, 1];
/** In screen pixels. A shorter drag is a click. */
const SHORTEST_DRAG = 6;

const rectOf = ([x, y, width, height]: Box) => ({ x, y, width, height });

/** A page with the box of each record. Dragging moves a box or its corner, or draws a new one. */
export function PageView({
  picture,
  rows,
  current,
  marked,
  isZoomed,
  isOverlaid,
  onChoose,
  onBox,
}: Props): ReactElement {
  const svg = useRef<SVGSVGElement>(null);
  const [dragged, setDragged] = useState<{ id?: string; box: Box }>();
  const pointOf = ({ clientX, clientY }: { clientX: number; clientY: number }): DOMPoint =>
    new DOMPoint(clientX, clientY).matrixTransform(svg.current?.getScreenCTM()?.inverse());

  function drag(down: PointerEvent, sides: Sides, row?: RowView): void {
    down.stopPropagation();
    if (down.button) return;
    const start = pointOf(down);
    const [x, y, width, height] = row?.source?.box ?? [start.x, start.y, 0, 0];
    const listening = new AbortController();
    let box: Box | undefined;
    const onMove = (event: globalThis.PointerEvent): void => {
      if (!box && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < SHORTEST_DRAG)
        return;
      const at = pointOf(event);
      const [left, top, right, bottom] = [x, y, x + width, y + height].map((edge, side) =>
        Math.min(
          side % 2 ? picture.height : picture.width,
          Math.max(0, edge + sides[side] * (side % 2 ? at.y - start.y : at.x - start.x)),
        ),
      );
      box = [
        Math.min(left, right),
        Math.min(top, bottom),
        Math.abs(right - left),
        Math.abs(bottom - top),
      ].map((value) => Number(value.toFixed(1))) as Box;
      setDragged({ id: row?.id, box });
    };
    const onUp = (): void => {
      listening.abort();
      if (box && box[2] > 1 && box[3] > 1) void onBox(box, row?.id).finally(() => setDragged(undefined));
      else setDragged(undefined);
      if (!box && row) onChoose(row);
    };
    addEventListener("pointermove", onMove, listening);
    addEventListener("pointerup", onUp, listening);
  }

  const subject = marked ?? current?.source?.box;
  const margin = subject
    ? Math.max(0.3 * Math.max(subject[2], subject[3]), picture.width / (marked ? 8 : 20))
    : 0;
  const view =
    isZoomed && subject
      ? [subject[0] - margin, subject[1] - margin, subject[2] + 2 * margin, subject[3] + 2 * margin]
      : [0, 0, picture.width, picture.height];
  const handle = Math.max(view[2], view[3]) / 110;
  const own = current?.source?.box && (dragged?.id === current.id ? dragged.box : current.source.box);
  return (
    <svg
      className="page"
      ref={svg}
      viewBox={view.join(" ")}
      onPointerDown={(event) => drag(event, CORNERS[2])}
    >
      <image href={picture.url} width={picture.width} height={picture.height} preserveAspectRatio="none" />
      {marked && <rect className="marked" {...rectOf(marked)} />}
      {isOverlaid && current?.overlay && <OverlayMarks overlay={current.overlay} />}
      {rows.map(
        (row) =>
          row.source?.box && (
            <rect
              key={row.id}
              className={`box ${row.status} ${row.id === current?.id ? "current" : ""}`}
              {...rectOf(dragged?.id === row.id ? dragged.box : row.source.box)}
              onPointerDown={(event) => drag(event, WHOLE_BOX, row)}
            >
              <title>{row.label ?? row.smiles}</title>
            </rect>
          ),
      )}
      {dragged && !dragged.id && <rect className="box current" {...rectOf(dragged.box)} />}
      {own &&
        CORNERS.map((sides, index) => (
          <circle
            key={index}
            className="handle"
            cx={own[0] + sides[2] * own[2]}
            cy={own[1] + sides[3] * own[3]}
            r={handle}
            onPointerDown={(event) => drag(event, sides, current)}
          />
        ))}
    </svg>
  );
}
