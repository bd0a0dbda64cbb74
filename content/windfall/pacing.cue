package windfall

pacing: "a player who returns is not kept waiting": {over: "1h", longestCatchUp: "50ms"}
