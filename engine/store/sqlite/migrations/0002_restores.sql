-- +goose Up

-- The format again, in the header, for a file whose tables are damaged.
PRAGMA user_version = 2;

-- One row. A database and its backups are converted apart, so the id of one that holds a game follows from its first content.
CREATE TABLE identity (
    id         TEXT NOT NULL,
    generation INTEGER NOT NULL,
    moved_to   TEXT NOT NULL
) STRICT;
INSERT INTO identity VALUES (
    coalesce((SELECT lower(hex(substr(hash, 1, 4))) || format('%012x', since) FROM eras WHERE number = 1), lower(hex(randomblob(10)))), 0, '');

-- A restore of format 1 counted the versions of accounts anew, so what came after one must rank above the backups from before it.
-- It kept no count of restores, so the minute of the last stands in.
UPDATE identity SET generation = coalesce((SELECT max(at) / 60000 FROM deeds WHERE action = 'restore-backup'), 0);
UPDATE accounts SET version = version + (SELECT generation << 32 FROM identity) WHERE version > 0 AND (SELECT generation FROM identity) > 0;

-- What a restore must know of a player who has been erased.
CREATE TABLE erasures (
    player      INTEGER PRIMARY KEY,
    own         INTEGER NOT NULL,
    version     INTEGER NOT NULL,
    banned      INTEGER NOT NULL,
    credentials BLOB
) STRICT;
INSERT INTO erasures
    SELECT player, max(operator = 'the player'), 0,
        coalesce((SELECT action = 'ban' FROM deeds WHERE player = erased.player AND action IN ('ban', 'unban') ORDER BY number DESC LIMIT 1), 0), NULL
    FROM deeds AS erased WHERE action = 'erase' AND player NOT IN (SELECT player FROM players) GROUP BY player;

-- A grant that a restore has carried forward says what it is worth under some content, and is owed until it has been given again.
ALTER TABLE grants ADD COLUMN content BLOB;
ALTER TABLE grants ADD COLUMN worth BLOB;
ALTER TABLE grants ADD COLUMN owed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX grants_owed ON grants (player, revision) WHERE owed;

-- A stored thing of any kind, under a key whose top byte is its kind. While it has a row in `playing`, that one counts.
-- Format 1 kept a table as a player with a negative number. Tables are now kind 1, and players kind 0.
CREATE TABLE states (
    key      INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL DEFAULT 0,
    last     BLOB,
    state    BLOB
) STRICT;
INSERT INTO states SELECT iif(player < 0, (1 << 56) - player, player), revision, last, state FROM players ORDER BY player < 0, player;
DELETE FROM players WHERE player < 0;
ALTER TABLE players DROP COLUMN state;
ALTER TABLE players DROP COLUMN last;
ALTER TABLE players DROP COLUMN revision;

ALTER TABLE playing RENAME COLUMN player TO key;
ALTER TABLE saves RENAME COLUMN player TO key;
ALTER TABLE journal RENAME COLUMN player TO key;
ALTER TABLE checkpoints RENAME COLUMN player TO key;
ALTER TABLE notices RENAME COLUMN player TO key;
UPDATE playing SET key = (1 << 56) - key WHERE key < 0;
UPDATE journal SET key = (1 << 56) - key WHERE key < 0;
UPDATE checkpoints SET key = (1 << 56) - key WHERE key < 0;
UPDATE notices SET key = (1 << 56) - key WHERE key < 0;

-- What others read of a thing without loading it, in the order of change. An erased player's rows stay, empty, so that servers hear of it.
CREATE TABLE side_rows (
    stamp  INTEGER PRIMARY KEY AUTOINCREMENT,
    key    INTEGER NOT NULL,
    topic  INTEGER NOT NULL,
    number INTEGER NOT NULL,
    body   BLOB,
    UNIQUE (key, topic, number)
) STRICT;
INSERT INTO side_rows (key, topic, number, body) SELECT player, 1, 0, body FROM scores ORDER BY stamp;
INSERT INTO side_rows (key, topic, number, body) SELECT (1 << 56) - player, 2, 0, body FROM lobby;
CREATE INDEX side_rows_feed ON side_rows (topic);
DROP TABLE scores;
DROP TABLE lobby;

-- The statistics, which name nobody, and what they remember of each player in order to count them once.
CREATE TABLE sums (
    section INTEGER NOT NULL,
    part    INTEGER NOT NULL,
    number  INTEGER NOT NULL,
    body    BLOB NOT NULL,
    PRIMARY KEY (section, part, number)
) STRICT;
CREATE TABLE profiles (
    player INTEGER PRIMARY KEY,
    body   BLOB NOT NULL
) STRICT;

-- What operators have decided: the ends of bans, reserved names and planned pushes.
CREATE TABLE rulings (
    kind    TEXT NOT NULL,
    subject TEXT NOT NULL,
    player  INTEGER NOT NULL,
    due     INTEGER NOT NULL,
    body    BLOB NOT NULL,
    PRIMARY KEY (kind, subject)
) STRICT;
CREATE INDEX rulings_due ON rulings (due) WHERE due > 0;

-- Players' names, apart from their accounts so that a search reads little. An empty one is for a server to fill in.
CREATE TABLE names (
    player     INTEGER PRIMARY KEY,
    searchable TEXT NOT NULL
) STRICT;
INSERT INTO names SELECT player, '' FROM accounts;
