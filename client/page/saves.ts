// The save of an exported game: downloading it, loading another, and starting over.

import { type Client, SaveError, type Saves } from "../src/index.js";
import { closeDialogs, openDialog, warn } from "./dialog.js";
import { button, type Child, el, setText } from "./dom.js";
import { download, minor, troubleLine } from "./forms.js";
import { t } from "./language.js";

function explain(code: SaveError["code"]): string {
  switch (code) {
    case "not_a_save":
      return t("That is not a saved game. Your game is unchanged.");
    case "damaged":
      return t("That save is damaged or incomplete. Your game is unchanged.");
    case "other_game":
      return t("That save belongs to another game. Your game is unchanged.");
    case "too_new":
      return t("That save needs a newer version of this game. Your game is unchanged.");
    case "storage":
      return t("This browser's storage is full or cannot be reached. Your game is unchanged.");
    case "stopped":
      return t("The game is not running. Reload the page, and try again.");
  }
}

/** It takes the place of the account's button. */
export class SavesButton {
  readonly root: HTMLElement;

  constructor(client: Client, saves: Saves) {
    this.root = button("minor who", () => new SavesDialog(client, saves));
  }

  draw(): void {
    setText(this.root, t("Save"));
  }
}

export class SavesDialog {
  readonly #trouble = troubleLine();

  constructor(
    private readonly client: Client,
    private readonly saves: Saves,
  ) {
    const about =
      client.getSnapshot().storageProblem === "blocked"
        ? t("This browser is not storing your game. Download it before you leave, and load it next time.")
        : t("Your game is saved in this browser as you play. Download a copy to keep it safe, or to play elsewhere.");
    const choices = el(
      "div",
      "choices",
      button("primary", () => this.#download(), t("Download")),
      ...this.#picker(),
      minor(t("Start over"), () => this.#confirm(t("Start over?"), t("Start over"), () => saves.erase())),
    );
    openDialog(t("Your save"), t("Done"), [
      el("div", "saves", el("p", "", about), this.#ownTab(), choices, this.#asText()),
      this.#trouble,
    ]);
    // Firefox asks the player, so this waits until they show that they care.
    navigator.storage?.persist?.().catch(() => {});
  }

  /** Many browsers deny storage only to a frame from another site. */
  #ownTab(): Child {
    if (window.top === window || this.client.getSnapshot().storageProblem !== "blocked") return "";
    const link = el("a", "", t("It may be able to save in a tab of its own."));
    return el("p", "", Object.assign(link, { href: location.href, target: "_blank" }));
  }

  async #attempt(work: () => Promise<unknown>): Promise<void> {
    setText(this.#trouble, "");
    try {
      await work();
    } catch (error) {
      if (!(error instanceof SaveError)) throw error;
      setText(this.#trouble, explain(error.code));
    }
  }

  #download(): Promise<void> {
    const name = `${this.client.getSnapshot().game?.id ?? "game"}-${new Date().toISOString().slice(0, 10)}.txt`;
    return this.#attempt(async () => download(name, await this.saves.download()));
  }

  #picker(): HTMLElement[] {
    const input = Object.assign(el("input"), { type: "file", hidden: true });
    input.addEventListener("change", () => {
      const file = input.files?.[0];
      if (file) this.#load(file);
      input.value = ""; // Else the same file could not be chosen again.
    });
    return [button("plain", () => input.click(), t("Load a file")), input];
  }

  /** A portal's frame may forbid downloads and the clipboard, but never selecting text. */
  #asText(): HTMLElement {
    const text = Object.assign(el("textarea", "field"), {
      ariaLabel: t("A save as text"),
      spellcheck: false,
      dir: "ltr",
    });
    const show = () =>
      this.#attempt(async () => {
        text.value = await this.saves.download();
        text.focus();
        text.select();
      });
    const choices = el(
      "div",
      "choices",
      minor(t("Show my save"), show),
      minor(t("Load this text"), () => this.#load(text.value)),
    );
    return el("details", "", el("summary", "", t("Copy or paste a save")), text, choices);
  }

  #load(save: string | Blob): void {
    this.#confirm(t("Load this save?"), t("Load"), () => this.saves.load(save));
  }

  #confirm(title: string, verb: string, replace: () => Promise<void>): void {
    const text = t("Your present game will be lost, unless you have downloaded it.");
    warn({ title, text, yes: verb, no: t("Cancel") }, () => this.#attempt(() => replace().then(closeDialogs)));
  }
}
