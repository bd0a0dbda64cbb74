// What the page says of a ten-pull, a reward track, an event and a fresh choice of skills.

import { test } from "node:test";
import { serve } from "../test/rig.js";
import { accessible, button, device, holds, inDialog, reads, visit } from "./browser.js";

test("draws, rewards, events and clearing say what they do", async (t) => {
  const server = await serve(t, { game: "client/e2e/games/festival" });
  const page = await visit(await device(t, { reducedMotion: "reduce" }), server.url);
  await reads(page, '[data-entry="fair"] .facts', /^Ends in \d/);
  await reads(page, '[data-entry="parade"] .facts', /^Starts in \d/);
  await reads(page, '[data-entry="errand"] .needs', /^Needs progress with .Wave., .Ten pulls.$/);
  await reads(page, '[data-entry="encore"] .needs', /^Needs .Prize. done$/);

  await button(page, "About Ten pulls").click();
  await reads(page, "[role=tooltip] tr", /A koi.100%/);
  await page.keyboard.press("Escape");
  await button(page, "Go: Ten pulls").click();
  await reads(page, ".toast.drawn b", /^\+10\s.Koi.$/);
  await reads(page, '[data-entry="ten"] .facts', /Last drawn: \+10\s.Koi./);

  await reads(page, '[data-entry="prize"] .facts', /^\+1\s.Gems., something new/);
  await button(page, "Go: Prize").click();
  await button(page, "Done: Prize").waitFor();
  await reads(page, '[data-entry="prize"] .needs', "");

  await button(page, "Buy: Vigour").click();
  await holds(page, "points", "1");
  await button(page, "Reset…: Unlearn").click();
  await reads(page, "dialog[open] li", /Points \+2\|.Vigour −1\|.Gems −7/);
  await accessible(page);
  await inDialog(page, "Unlearn").click();
  await holds(page, "points", "3");
});
