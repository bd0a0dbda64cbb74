package table

// Version rises whenever the same seed and events could give another table, whether
// through its draws or through the numbers in its formulas. Replay holds within one version.
const Version = 1
