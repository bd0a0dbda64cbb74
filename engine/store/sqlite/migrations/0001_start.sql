-- +goose Up
PRAGMA application_id = 0x5469636b;

-- A player as of their last absence. While they have a row in `playing`, that one counts.
-- A shared table is kept as a player is, under a number below 0.
CREATE TABLE players (
    player   INTEGER PRIMARY KEY AUTOINCREMENT,
    created  INTEGER NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,
    last     BLOB,
    state    BLOB,
    import   INTEGER NOT NULL DEFAULT 0
) STRICT;

-- The players in play. Kept apart so that a batch rewrites few pages, however many players there are.
CREATE TABLE playing (
    player   INTEGER PRIMARY KEY,
    server   INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    last     BLOB NOT NULL,
    state    BLOB NOT NULL
) STRICT;

CREATE TABLE saves (
    player INTEGER PRIMARY KEY,
    save   BLOB NOT NULL
) STRICT;

-- Journal and receipts in one. Ids start with their time, so writes land at one end and pruning at the other.
CREATE TABLE journal (
    id       BLOB NOT NULL,
    player   INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    previous BLOB NOT NULL,
    body     BLOB NOT NULL,
    PRIMARY KEY (id, player)
) STRICT, WITHOUT ROWID;

-- Who a player is. The body holds their sessions, and the hashes of their secrets.
CREATE TABLE accounts (
    player  INTEGER PRIMARY KEY,
    version INTEGER NOT NULL,
    name    TEXT NOT NULL,
    banned  INTEGER NOT NULL,
    body    BLOB NOT NULL
) STRICT;

-- The digests of tokens, names and outside identities.
CREATE TABLE handles (
    handle BLOB PRIMARY KEY,
    player INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX handles_by_player ON handles (player);

CREATE TABLE leases (
    server  INTEGER PRIMARY KEY AUTOINCREMENT,
    renewed INTEGER NOT NULL,
    until   INTEGER NOT NULL,
    admin   TEXT NOT NULL DEFAULT ''
) STRICT;

CREATE TABLE registries (
    hash     BLOB PRIMARY KEY,
    registry BLOB NOT NULL
) STRICT;

CREATE TABLE eras (
    number   INTEGER PRIMARY KEY,
    hash     BLOB NOT NULL,
    since    INTEGER NOT NULL,
    operator TEXT NOT NULL,
    rewinds  INTEGER NOT NULL
) STRICT;

CREATE TABLE pruning (mark INTEGER NOT NULL) STRICT;
INSERT INTO pruning VALUES (0);

-- Where a player's replay starts once their older entries have been pruned.
CREATE TABLE checkpoints (
    player   INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL,
    body     BLOB NOT NULL
) STRICT;

-- Players who were changed from outside, for servers that have them loaded.
CREATE TABLE notices (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    at     INTEGER NOT NULL,
    player INTEGER NOT NULL
) STRICT;

CREATE TABLE grants (
    key      BLOB PRIMARY KEY,
    player   INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    body     BLOB
) STRICT, WITHOUT ROWID;
CREATE INDEX grants_by_player ON grants (player, revision);

CREATE TABLE deeds (
    number   INTEGER PRIMARY KEY,
    at       INTEGER NOT NULL,
    operator TEXT NOT NULL,
    action   TEXT NOT NULL,
    player   INTEGER NOT NULL,
    detail   TEXT NOT NULL
) STRICT;
CREATE INDEX deeds_by_player ON deeds (player);

CREATE TABLE keys (
    name    TEXT PRIMARY KEY,
    scope   TEXT NOT NULL,
    hash    BLOB NOT NULL,
    created INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Imports that have not finished, whose players are hidden. One that is not open is being removed.
CREATE TABLE imports (
    import INTEGER PRIMARY KEY AUTOINCREMENT,
    open   INTEGER NOT NULL
) STRICT;

CREATE TABLE origins (
    key     BLOB PRIMARY KEY,
    content BLOB NOT NULL,
    player  INTEGER NOT NULL,
    import  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX origins_by_import ON origins (import, player);

-- Each player's scores, in the order in which they changed. An erased player's row stays, empty, so that servers hear of it.
CREATE TABLE scores (
    stamp  INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL UNIQUE,
    body   BLOB
) STRICT;

-- The shared tables that have seats taken or chips in escrow.
CREATE TABLE lobby (
    player INTEGER PRIMARY KEY,
    body   BLOB NOT NULL
) STRICT;
