// The top of each leaderboard, as players see it.

import { type Child, el, setAttribute } from "../page/dom.js";
import { formatDuration } from "../src/index.js";
import { call } from "./api.js";
import type { Board, Rank } from "./calls.js";
import { offer } from "./forms.js";
import { renameButton } from "./guilds.js";
import { hideName } from "./names.js";
import {
  amount,
  box,
  count,
  heading,
  initial,
  later,
  link,
  person,
  playerLink,
  quiet,
  shortcuts,
  table,
  utc,
  words,
} from "./parts.js";
import { ban } from "./player/account.js";
import { subjectOf } from "./player/subject.js";
import type { Screen } from "./shell.js";

function playerButtons({ player, name }: Rank): Child {
  const subject = subjectOf(player, name);
  return shortcuts(
    name ? offer("POST /v1/players/{player}/hidden-name", "Hide name", () => hideName(subject, name)) : "",
    offer("POST /v1/players/{player}/ban", "Ban", () => ban(subject)),
  );
}

async function top(board: Board, previous: boolean): Promise<Child[]> {
  const ranks = await call("GET /v1/leaderboards/{board}", { board: board.id, query: { previous } });
  const period = ranks.from && ranks.until ? `, from ${utc(ranks.from)} to ${utc(ranks.until)} UTC` : "";
  const who = ({ player, name }: Rank) =>
    person(initial(player, name), board.ofGuilds ? link(words(name), "guilds", player) : playerLink(player, name));
  return [
    quiet(`${count(ranks.players, board.ofGuilds ? "guild" : "player")}${period}.`),
    table(
      ranks.top,
      {
        Rank: ({ rank }) => el("span", rank <= 3 ? "rank medal" : "rank", String(rank)),
        Name: who,
        "Score#": ({ score }) => (board.timed ? formatDuration(Number(score) * 1000) : amount(score)),
        "": (line) => (board.ofGuilds ? shortcuts(renameButton(line.player, line.name ?? "")) : playerButtons(line)),
      },
      "",
    ),
  ];
}

export const leaderboards: Screen = {
  id: "leaderboards",
  title: "Ranks",
  icon: "M3 20v-7h6v7m0 0V5h6v15m0 0V10h6v10zM3 20h18",
  async show(id, period) {
    const boards = await call("GET /v1/leaderboards");
    const board = boards.find((board) => board.id === id) ?? boards[0];
    if (!board) return [heading("Ranks"), quiet("This game has no leaderboard.")];
    const links = boards.map((each) => {
      const choice = link(words(each.name), "leaderboards", each.id);
      choice.className = "plain";
      setAttribute(choice, "aria-current", each === board && "page");
      return choice;
    });
    const previous = period === "previous";
    const other = previous
      ? link("The latest period", "leaderboards", board.id)
      : link("The period before", "leaderboards", board.id, "previous");
    const list = later(() => top(board, previous));
    return [heading("Ranks"), el("div", "picker", ...links), box(board.name, [list], board.periodic ? other : "")];
  },
};
