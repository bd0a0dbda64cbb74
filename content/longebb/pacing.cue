package longebb

pacing: "a player who returns is not kept waiting": {over: "1h", longestCatchUp: "200ms"}
