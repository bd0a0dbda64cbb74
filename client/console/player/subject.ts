/** The player whom a form acts on. It goes by their number, since a name can pass to another. */
export interface Subject {
  readonly player: string;
  readonly label: string;
}

/** The name is set apart, so that one which runs right to left cannot reorder the words around it. */
export function subjectOf(player: string, name?: string): Subject {
  return { player, label: name ? `\u2068${name}\u2069 (player ${player})` : `player ${player}` };
}
