// Plots in the page's colours. uPlot draws them, and the legend and the tooltip are the page's own elements.

import uPlot from "uplot";
import { type Child, decorative, el, show } from "../../page/dom.js";
import { whileShown } from "../shell.js";

export type Values = ReadonlyArray<number | null>;

export interface Series {
  readonly label: string;
  readonly values: Values;
  /** Its colour is the style sheet's `.tone0` to `.tone7`. */
  readonly tone: number;
  readonly shape?: "line" | "area" | "bars" | "dashes" | "dots";
  /** Makes it a band, from these values up to its own. */
  readonly floor?: Values;
  /** What the tooltip says of one of its points. */
  tell(index: number): Child;
}

export interface Axis {
  /** The values at its ends, from the least and the most that are plotted. */
  range(least: number, most: number): [number, number];
  /** The values to label, if there is room for so many. */
  ticks(from: number, to: number, room: number): number[];
  label(value: number): string;
}

export interface Plot {
  /** What a screen reader says in its place. */
  readonly summary: string;
  readonly xs: readonly number[];
  readonly x: Axis;
  readonly y: Axis;
  readonly series: readonly Series[];
  /** Upright lines, each with a short label. */
  readonly marks?: ReadonlyArray<{ at: number; label: string }>;
  title(index: number): Child;
}

/** A canvas takes no variables, so colours are read from elements that the style sheet has coloured. */
const colourOf = (element: Element) => getComputedStyle(element).color;
const faint = (element: Element) => getComputedStyle(element).borderTopColor;

function seriesOptions({ shape = "line", floor, values }: Series, swatch: Element): uPlot.Series {
  const stroke = () => colourOf(swatch);
  const few = values.length <= 45;
  if (floor) return { width: 0, points: { show: false } };
  if (shape === "bars") {
    const paths = uPlot.paths.bars?.({ size: [0.72, 44], radius: few ? 0.14 : 0 });
    return { fill: stroke, width: 0, paths, points: { show: false } };
  }
  // A point between two gaps has no line, and would otherwise not be seen.
  const alone = values.flatMap((value, i) =>
    value !== null && (values[i - 1] ?? values[i + 1] ?? null) === null ? i : [],
  );
  const dotted = shape === "dots" || (few && shape !== "area");
  return {
    stroke,
    width: shape === "dots" ? 0 : shape === "area" ? 1.5 : 2,
    dash: shape === "dashes" ? [5 * devicePixelRatio, 4 * devicePixelRatio] : undefined,
    fill: shape === "area" ? () => faint(swatch) : undefined,
    points: { show: dotted, filter: dotted ? undefined : () => alone, size: shape === "dots" ? 7 : 5, fill: stroke },
  };
}

function drawMarks(chart: uPlot, marks: NonNullable<Plot["marks"]>, ink: Element): void {
  const { ctx, bbox } = chart;
  const scale = uPlot.pxRatio;
  ctx.save();
  Object.assign(ctx, { strokeStyle: colourOf(ink), fillStyle: colourOf(ink), lineWidth: scale });
  Object.assign(ctx, { textAlign: "center", textBaseline: "bottom" });
  ctx.font = `650 ${11 * scale}px ${getComputedStyle(ink).fontFamily}`;
  ctx.setLineDash([3 * scale, 3 * scale]);
  // Where labels would overlap, the latest wins.
  let taken = Number.POSITIVE_INFINITY;
  for (const { at, label } of marks.toReversed()) {
    const x = Math.round(chart.valToPos(at, "x", true)) + 0.5;
    if (x < bbox.left || x > bbox.left + bbox.width) continue;
    ctx.stroke(new Path2D(`M${x} ${bbox.top}v${bbox.height}`));
    const half = ctx.measureText(label).width / 2 + 2 * scale;
    if (x + half > taken) continue;
    ctx.fillText(label, x, bbox.top - 2 * scale);
    taken = x - half;
  }
  ctx.restore();
}

export function plot({ summary, xs, x, y, series, marks = [], title }: Plot): HTMLElement {
  const swatchOf = ({ tone, shape = "line", floor }: Series) => el("i", `swatch tone${tone} ${floor ? "band" : shape}`);
  const swatches = series.map(swatchOf);
  const legend = el("ul", "legend", ...series.map(({ label }, i) => el("li", "name", swatches[i] ?? "", label)));
  const [area, tip] = [el("div", "canvas"), decorative(el("div", "tip"))];
  Object.assign(area, { role: "img", ariaLabel: summary });
  show(tip, false);

  const showTip = ({ cursor: { idx, left = -1 }, over }: uPlot) => {
    show(tip, idx != null && left >= 0);
    if (idx == null || left < 0) return;
    const lines = series.flatMap((one) =>
      one.values[idx] == null ? [] : [el("span", "name", swatchOf(one), one.label), el("b", "", one.tell(idx))],
    );
    tip.replaceChildren(el("strong", "name", title(idx)), ...lines);
    const beside = left > over.clientWidth / 2 ? left - tip.offsetWidth - 12 : left + 12;
    tip.style.left = `${Math.max(-over.offsetLeft, Math.min(beside, over.clientWidth - tip.offsetWidth))}px`;
  };

  const axisOptions = (axis: Axis, room: (chart: uPlot) => number): uPlot.Axis => ({
    stroke: () => colourOf(legend),
    font: `12px ${getComputedStyle(document.body).fontFamily}`,
    ticks: { show: false },
    splits: (chart, _, from, to) => axis.ticks(from, to, Math.max(2, Math.floor(room(chart) / uPlot.pxRatio))),
    values: (_, ticks) => ticks.map(axis.label),
    // Without these uPlot would look for a step of its own, and draw no axis if it found none.
    // It takes a step under 5 only from a list of its own.
    incrs: (_chart, _axis, from, to) => [Math.max(to - from, 5)],
    space: 1,
  });
  const floors = series.flatMap(({ floor }, i) => (floor ? { floor, top: i } : []));
  const options = (): uPlot.Options => ({
    width: area.clientWidth,
    height: area.clientHeight,
    padding: [18, 18, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
    scales: {
      x: { time: false, range: (_, least, most) => x.range(xs[0] ?? least, xs.at(-1) ?? most) },
      y: { range: (_, least, most) => y.range(least ?? 0, most ?? 0) },
    },
    axes: [
      { ...axisOptions(x, ({ bbox }) => bbox.width / 72), size: 28, grid: { show: false } },
      {
        ...axisOptions(y, ({ bbox }) => bbox.height / 38),
        size: (_, labels) => 14 + 7.5 * Math.max(2, ...(labels ?? []).map((label) => label.length)),
        grid: { stroke: () => faint(legend), width: 1 },
      },
    ],
    series: [
      {},
      ...series.map((one, i) => seriesOptions(one, swatches[i] ?? legend)),
      ...floors.map(() => ({ width: 0, points: { show: false } })),
    ],
    bands: floors.map(({ top }, i) => ({
      series: [1 + top, 1 + series.length + i],
      fill: () => faint(swatches[top] ?? legend),
    })),
    hooks: { setCursor: [showTip], draw: [(chart) => drawMarks(chart, marks, legend)] },
  });

  let chart: uPlot | undefined;
  const data = [xs, ...series.map(({ values }) => values), ...floors.map(({ floor }) => floor)];
  const resizing = new ResizeObserver(() => {
    if (!area.isConnected) return;
    chart ??= new uPlot(options(), data as uPlot.AlignedData, area);
    chart.over.append(tip);
    chart.setSize({ width: area.clientWidth, height: area.clientHeight });
  });
  resizing.observe(area);
  const signal = whileShown();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => chart?.redraw(false), { signal });
  signal.addEventListener("abort", () => {
    resizing.disconnect();
    // The old screen stays in view until the next is ready.
    const picture = chart?.root;
    chart?.destroy();
    if (picture) area.append(picture);
  });
  return el("div", "plot", area, legend);
}
