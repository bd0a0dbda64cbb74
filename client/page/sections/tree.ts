// Where the tiles of a tree stand, and the links between them. Both are in columns and rows, so nothing is measured.

import type { Entry } from "../../src/index.js";
import { decorative } from "../dom.js";

export interface Node {
  readonly id: string;
  readonly parents: readonly string[];
}

export interface Spot {
  readonly column: number;
  readonly row: number;
}

/** Tiles without any link fill rows of at least this many, below the others. */
const LEAST_COLUMNS = 4;

/** A node stands one row below its lowest parent, and a parent over the middle of its children. */
export function layOut(nodes: readonly Node[]): Map<string, Spot> {
  const byID = new Map(nodes.map((node) => [node.id, node]));
  const rows = new Map<string, number>();
  const children = new Map<string | undefined, string[]>();
  const measuring = new Set<string>();
  const above = new Map<string, string | undefined>();
  const rowOf = (id: string): number => {
    const known = rows.get(id);
    if (known !== undefined) return known;
    measuring.add(id);
    // A link that closes a circle has no say.
    const parents = byID.get(id)?.parents.filter((parent) => !measuring.has(parent)) ?? [];
    const row = Math.max(-1, ...parents.map(rowOf)) + 1;
    measuring.delete(id);
    rows.set(id, row);
    above.set(
      id,
      parents.find((parent) => rows.get(parent) === row - 1),
    );
    return row;
  };
  const linked = new Set(nodes.flatMap(({ id, parents }) => (parents.length > 0 ? [id, ...parents] : [])));
  for (const { id } of nodes.filter(({ id }) => linked.has(id))) {
    rowOf(id);
    children.set(above.get(id), [...(children.get(above.get(id)) ?? []), id]);
  }

  const spots = new Map<string, Spot>();
  let columns = 0;
  const columnOf = (id: string): number => {
    const below = children.get(id)?.map(columnOf) ?? [columns++];
    const column = ((below[0] ?? 0) + (below.at(-1) ?? 0)) / 2;
    spots.set(id, { column, row: rowOf(id) });
    return column;
  };
  for (const root of children.get(undefined) ?? []) columnOf(root);

  const [width, top] = [Math.max(columns, LEAST_COLUMNS), Math.max(-1, ...rows.values()) + 1];
  for (const [i, { id }] of nodes.filter(({ id }) => !linked.has(id)).entries()) {
    spots.set(id, { column: i % width, row: top + Math.floor(i / width) });
  }
  return spots;
}

function shape<Tag extends "svg" | "path">(tag: Tag, attributes: Record<string, string>) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** The share of a row's height that lies between a tile's middle and its edge. It matches sections.css. */
const HALF_TILE = 0.39;

function link(from: Spot, to: Spot, open: boolean): SVGElement {
  const [x1, y1, x2, y2] = [from.column + 0.5, from.row + 0.5 + HALF_TILE, to.column + 0.5, to.row + 0.5 - HALF_TILE];
  // It runs down first, and slants across the gap above its end. Level lines would merge, and hide which tile leads where.
  const bend = to.row - 0.5 + HALF_TILE;
  return shape("path", { class: open ? "open" : "", d: `M${x1} ${y1}V${bend}L${x2} ${y2}` });
}

const isHeld = ({ amount, state }: Entry) => amount !== "0" || state.on === true;

export class Tree {
  readonly links = decorative(shape("svg", { class: "links", preserveAspectRatio: "none" }));
  #spots = new Map<string, Spot>();
  readonly #tiles = new Map<string, HTMLElement>();
  #drawn = "";

  arrange(entries: readonly Entry[], holder: HTMLElement): void {
    const ids = new Map(entries.map(({ id, about }) => [about.order, id]));
    const nodes = entries.map((entry) => ({
      id: entry.id,
      parents: entry.about.look?.parents?.flatMap((order) => ids.get(order) ?? []) ?? [],
      held: isHeld(entry),
    }));
    const drawn = JSON.stringify(nodes);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.#spots = layOut(nodes);
    for (const id of this.#tiles.keys()) this.#move(id);

    const spots = [...this.#spots.values()];
    const [columns, rows] = (["column", "row"] as const).map(
      (way) => Math.max(0, ...spots.map((spot) => spot[way])) + 1,
    );
    holder.style.setProperty("--columns", String(columns));
    holder.style.setProperty("--rows", String(rows));
    this.links.setAttribute("viewBox", `0 0 ${columns} ${rows}`);
    const held = new Set(nodes.filter((node) => node.held).map(({ id }) => id));
    const links = nodes.flatMap(({ id, parents }) =>
      parents.flatMap((parent) => {
        const [from, to] = [this.#spots.get(parent), this.#spots.get(id)];
        return from && to ? [link(from, to, held.has(parent))] : [];
      }),
    );
    this.links.replaceChildren(...links);
  }

  /** Keeps a tile in its place from now on. */
  position(tile: HTMLElement, { id }: Entry): void {
    this.#tiles.set(id, tile);
    this.#move(id);
  }

  #move(id: string): void {
    const [tile, spot] = [this.#tiles.get(id), this.#spots.get(id)];
    tile?.style.setProperty("--column", String(spot?.column ?? 0));
    tile?.style.setProperty("--row", String(spot?.row ?? 0));
  }
}
