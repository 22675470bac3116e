// A small line plot, which stretches to its box.

export interface Point {
  /** From 0 to 1, rightwards and upwards. */
  x: number;
  y: number;
  /** The class of its dot, if it has one. */
  dot?: string;
}

function shape(tag: string, attributes: Record<string, string>): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** `cursor` is where an upright line stands. */
export function plot(label: string, points: Point[], cursor?: number): SVGElement {
  const at = ({ x, y }: Point) => `${x.toFixed(4)} ${(1 - y).toFixed(4)}`;
  const line = `M${points.map(at).join("L")}`;
  const path = (look: string, d: string) => shape("path", { class: look, d });
  const svg = shape("svg", {
    class: "plot",
    role: "img",
    "aria-label": label,
    viewBox: "0 0 1 1",
    preserveAspectRatio: "none",
  });
  svg.append(
    path("area", `${line}V1H${points[0]?.x ?? 0}Z`),
    ...(cursor === undefined ? [] : [path("cursor", `M${cursor} 0V1`)]),
    path("line", line),
    // A line of next to no length is a dot that stays round.
    ...points.flatMap((point) =>
      point.dot ? path(`dot ${point.dot}`, `M${at(point)}h.0001`) : [],
    ),
  );
  return svg;
}
