// The game's own pictures, sounds and fonts.

import { el } from "./dom.js";

/** An export in a frame without an origin may not read its fonts and words from files, so its launcher loads them as data. */
const inlined = () => (globalThis as { ticklessInlined?: Record<string, string> }).ticklessInlined;

/** Where a file that the view names is to be had. */
export function fileAddress(path: string): string {
  return inlined()?.[path] ?? new URL(path, document.baseURI).href;
}

/** A picture that only decorates. As an image, an SVG runs no script. */
export function picture(className: string, path: string): HTMLImageElement {
  return Object.assign(el("img", className), { alt: "", loading: "lazy", draggable: false, src: fileAddress(path) });
}
