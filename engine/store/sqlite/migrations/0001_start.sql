-- +goose Up
PRAGMA application_id = 0x5469636b;

-- A player as of their last absence. While they have a row in `playing`, that one counts.
CREATE TABLE players (
    player   INTEGER PRIMARY KEY AUTOINCREMENT,
    created  INTEGER NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,
    last     BLOB,
    state    BLOB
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

CREATE TABLE tokens (
    hash   BLOB PRIMARY KEY,
    player INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE leases (
    server  INTEGER PRIMARY KEY AUTOINCREMENT,
    renewed INTEGER NOT NULL,
    until   INTEGER NOT NULL
) STRICT;

CREATE TABLE registries (
    hash     BLOB PRIMARY KEY,
    registry BLOB NOT NULL
) STRICT;

CREATE TABLE eras (
    number INTEGER PRIMARY KEY,
    hash   BLOB NOT NULL,
    since  INTEGER NOT NULL
) STRICT;

CREATE TABLE pruning (mark INTEGER NOT NULL) STRICT;
INSERT INTO pruning VALUES (0);
