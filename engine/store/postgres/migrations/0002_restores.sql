-- +goose Up

-- Where the data is being served from. A database cannot go back in time without this changing:
-- a recovery or a promoted standby is another process, and pg_restore makes the tables anew.
-- +goose StatementBegin
CREATE FUNCTION present_place() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    RETURN concat_ws(' ', extract(epoch FROM pg_postmaster_start_time()),
        (SELECT oid FROM pg_database WHERE datname = current_database()), pg_relation_filenode('players'));
END $$;
-- +goose StatementEnd

-- One row. A database and its backups are converted apart, so the id of one that holds a game follows from its first content.
CREATE TABLE identity (
    id         text PRIMARY KEY,
    generation bigint NOT NULL,
    moved_to   text NOT NULL,
    place      text NOT NULL DEFAULT present_place()
);
INSERT INTO identity VALUES (
    coalesce((SELECT encode(substr(hash, 1, 4), 'hex') || lpad(to_hex(since), 12, '0') FROM eras WHERE number = 1),
        substr(encode(sha256(uuid_send(gen_random_uuid())), 'hex'), 1, 20)), 0, '');
-- This one may have been through pg_restore already.
UPDATE identity SET place = '' WHERE EXISTS (SELECT FROM eras);

-- In a new place, numbers that are not known here may have been given out, so the next ones start above the floor.
-- +goose StatementBegin
CREATE FUNCTION guard_numbers(floor_per_millisecond bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    counter regclass := pg_get_serial_sequence('players', 'player');
BEGIN
    UPDATE identity SET place = present_place() WHERE place != present_place();
    IF FOUND THEN
        PERFORM setval(counter, greatest(nextval(counter), (extract(epoch FROM clock_timestamp()) * 1000)::bigint * floor_per_millisecond));
    END IF;
END $$;
-- +goose StatementEnd

-- A restore of format 1 counted the versions of accounts anew, so what came after one must rank above the backups from before it.
-- It kept no count of restores, so the minute of the last stands in.
UPDATE identity SET generation = coalesce((SELECT max(at) / 60000 FROM deeds WHERE action = 'restore-backup'), 0);
UPDATE accounts SET version = version + (SELECT generation << 32 FROM identity) WHERE version > 0 AND (SELECT generation FROM identity) > 0;

-- What a restore must know of a player who has been erased.
CREATE TABLE erasures (
    player      bigint PRIMARY KEY,
    own         boolean NOT NULL,
    version     bigint NOT NULL,
    banned      boolean NOT NULL,
    credentials bytea
);
INSERT INTO erasures
    SELECT player, bool_or(operator = 'the player'), 0,
        coalesce((SELECT action = 'ban' FROM deeds WHERE player = erased.player AND action IN ('ban', 'unban') ORDER BY number DESC LIMIT 1), false), NULL
    FROM deeds AS erased WHERE action = 'erase' AND NOT EXISTS (SELECT FROM players WHERE player = erased.player) GROUP BY player;

-- A grant that a restore has carried forward says what it is worth under some content, and is owed until it has been given again.
ALTER TABLE grants ADD COLUMN content bytea, ADD COLUMN worth bytea, ADD COLUMN owed boolean NOT NULL DEFAULT false;
CREATE INDEX grants_owed ON grants (player, revision) WHERE owed;

-- A server of the format before this one writes only through these two, so it writes no more.
DROP FUNCTION commit_changes, require_durable;

-- It changes with each restore, whether by Tickless or by pg_restore.
-- +goose StatementBegin
CREATE FUNCTION incarnation() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    RETURN (SELECT concat_ws(' ', id, generation, tableoid) FROM identity);
END $$;
-- +goose StatementEnd

-- Fails for a writer that knew the database before a restore. It names the incarnation that it opened,
-- and the start of the newest era that it has read, which a recovery to a point in time may have taken away.
-- +goose StatementBegin
CREATE FUNCTION require_same(opened_as text, newest_era bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF incarnation() IS DISTINCT FROM opened_as OR newest_era != 0 AND NOT EXISTS (SELECT FROM eras WHERE since = newest_era) THEN
        RAISE 'the database has been restored' USING ERRCODE = 'TL001';
    END IF;
END $$;
-- +goose StatementEnd

-- Every write asks, because all of this can change under a running server.
-- +goose StatementBegin
CREATE FUNCTION require_writable(opened_as text, newest_era bigint, allow_fsync_off boolean) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    setting text;
BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN
        RAISE 'commits would not be durable: synchronous_commit is off; turn it on';
    END IF;
    FOREACH setting IN ARRAY ARRAY['fsync', 'full_page_writes'] LOOP
        IF current_setting(setting) = 'off' AND NOT allow_fsync_off THEN
            RAISE 'commits would not be durable: % is off; turn it on, or if your host syncs in its own storage layer, give --allow-fsync-off', setting;
        END IF;
    END LOOP;
    PERFORM require_same(opened_as, newest_era);
END $$;
-- +goose StatementEnd

-- A stored thing of any kind, under a key whose top byte is its kind. Its row is its fence.
-- No index covers what a commit changes, and pages keep room, so that it rewrites the row in place.
-- Format 1 kept a table as a player with a negative number. Tables are now kind 1, and players kind 0.
LOCK TABLE players;
CREATE TABLE states (
    key      bigint PRIMARY KEY,
    revision bigint NOT NULL DEFAULT 0,
    server   bigint NOT NULL DEFAULT 0,
    last     bytea,
    state    bytea
) WITH (fillfactor = 50);
INSERT INTO states SELECT CASE WHEN player < 0 THEN (1::bigint << 56) - player ELSE player END, revision, server, last, state FROM players;
ALTER TABLE checkpoints DROP CONSTRAINT checkpoints_player_fkey;
DELETE FROM players WHERE player < 0;
ALTER TABLE players DROP COLUMN revision, DROP COLUMN server, DROP COLUMN last, DROP COLUMN state, RESET (fillfactor);

ALTER TABLE saves RENAME COLUMN player TO key;
ALTER TABLE journal RENAME COLUMN player TO key;
ALTER TABLE checkpoints RENAME COLUMN player TO key;
ALTER TABLE notices RENAME COLUMN player TO key;
UPDATE journal SET key = (1::bigint << 56) - key WHERE key < 0;
UPDATE checkpoints SET key = (1::bigint << 56) - key WHERE key < 0;
UPDATE notices SET key = (1::bigint << 56) - key WHERE key < 0;
-- The reference keeps a sweep from leaving a checkpoint of a thing that is being removed.
ALTER TABLE checkpoints ADD FOREIGN KEY (key) REFERENCES states ON DELETE CASCADE;

-- What operators have decided: the ends of bans, reserved names and planned pushes.
CREATE TABLE rulings (
    kind    text COLLATE "C" NOT NULL,
    subject text COLLATE "C" NOT NULL,
    player  bigint NOT NULL,
    due     bigint NOT NULL,
    body    bytea NOT NULL,
    PRIMARY KEY (kind, subject)
);
CREATE INDEX rulings_due ON rulings (due) WHERE due > 0;

-- Players' names, apart from their accounts so that a search reads little. An empty one is for a server to fill in.
CREATE TABLE names (
    player     bigint PRIMARY KEY,
    searchable text COLLATE "C" NOT NULL
);
INSERT INTO names SELECT player, '' FROM accounts;

-- What others read of a thing without loading it. A stamp is the transaction that wrote the row. A feed stops at the oldest that is still open.
CREATE TABLE side_rows (
    key    bigint NOT NULL,
    topic  bigint NOT NULL,
    number bigint NOT NULL,
    stamp  bigint NOT NULL DEFAULT pg_current_xact_id()::text::bigint,
    body   bytea,
    PRIMARY KEY (key, topic, number)
);
INSERT INTO side_rows SELECT player, 1, 0, stamp, body FROM scores;
INSERT INTO side_rows (key, topic, number, body) SELECT (1::bigint << 56) - player, 2, 0, body FROM lobby;
CREATE INDEX side_rows_feed ON side_rows (topic, stamp, key, number);
DROP TABLE scores, lobby;

-- The statistics, which name nobody, and what they remember of each player in order to count them once.
CREATE TABLE sums (
    section bigint NOT NULL,
    part    bigint NOT NULL,
    number  bigint NOT NULL,
    body    bytea NOT NULL,
    PRIMARY KEY (section, part, number)
) WITH (fillfactor = 50);
CREATE TABLE profiles (
    player bigint PRIMARY KEY,
    body   bytea NOT NULL
) WITH (fillfactor = 80);

-- Without statistics, each read of a large game would scan these. Those of a small one would mislead as it grows.
-- +goose StatementBegin
DO $$
BEGIN
    IF EXISTS (SELECT FROM states OFFSET 1000) THEN
        ANALYZE states, side_rows;
    END IF;
END $$;
-- +goose StatementEnd

-- The group commit: a change for each place in the first eight arrays, then the keys to add, the entries and the side rows.
-- It returns the keys that are not at their base revision, and writes nothing of theirs.
-- With whole, some changes belong together, so then it fails instead, as it does for an id that is taken, or a lease that ends after begins.
-- The settings leave one plan, whatever the statistics say: by key, in the order given, which is the order of the locks.
-- +goose StatementBegin
CREATE FUNCTION commit_changes(
    keys bigint[], bases bigint[], revisions bigint[], servers bigint[], lasts bytea[], new_states bytea[], new_saves bytea[], noticed bigint[],
    added bigint[],
    entry_keys bigint[], entry_revisions bigint[], entry_ids bytea[], entry_previous bytea[], entry_bodies bytea[],
    side_keys bigint[], side_topics bigint[], side_numbers bigint[], side_bodies bytea[],
    begins bigint, whole boolean, opened_as text, newest_era bigint, allow_fsync_off boolean
) RETURNS bigint[] LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_hashjoin = off SET enable_mergejoin = off
AS $$
DECLARE
    moved bigint[];
    stale bigint[] := '{}';
BEGIN
    PERFORM require_writable(opened_as, newest_era, allow_fsync_off);
    IF begins IS NOT NULL THEN
        -- A renewal is either counted here, or waits and then finds the notice.
        LOCK TABLE leases IN SHARE MODE;
        IF EXISTS (SELECT FROM leases WHERE until > begins) THEN
            RAISE unique_violation;
        END IF;
    END IF;
    IF added IS NOT NULL THEN
        INSERT INTO states (key) SELECT unnest(added);
    END IF;
    WITH fenced AS (
        UPDATE states s SET revision = c.revision, server = c.server, last = c.last, state = c.state
        FROM unnest(keys, bases, revisions, servers, lasts, new_states) AS c(key, base, revision, server, last, state)
        WHERE s.key = ANY (ARRAY[c.key]) AND s.revision = c.base
        RETURNING s.key)
    SELECT ARRAY(SELECT key FROM fenced) INTO moved;
    IF cardinality(moved) < cardinality(keys) THEN
        IF whole THEN
            RAISE unique_violation;
        END IF;
        stale := ARRAY(SELECT unnest(keys) EXCEPT SELECT unnest(moved));
    END IF;
    INSERT INTO journal
        SELECT * FROM unnest(entry_keys, entry_revisions, entry_ids, entry_previous, entry_bodies) AS e(key)
        WHERE key <> ALL (stale);
    IF new_saves IS NOT NULL THEN
        INSERT INTO saves SELECT * FROM unnest(keys, new_saves) AS c(key, save) WHERE save IS NOT NULL AND key <> ALL (stale)
        ON CONFLICT (key) DO UPDATE SET save = excluded.save;
    END IF;
    IF side_keys IS NOT NULL THEN
        DELETE FROM side_rows s USING unnest(side_keys, side_topics, side_numbers, side_bodies) AS r(key, topic, number, body)
            WHERE s.key = ANY (ARRAY[r.key]) AND s.topic + 0 = r.topic AND s.number = r.number AND coalesce(r.body, '') = '' AND r.key <> ALL (stale);
        INSERT INTO side_rows (key, topic, number, body)
            SELECT * FROM unnest(side_keys, side_topics, side_numbers, side_bodies) AS r(key, topic, number, body) WHERE body <> '' AND key <> ALL (stale)
        ON CONFLICT (key, topic, number) DO UPDATE SET body = excluded.body, stamp = excluded.stamp;
    END IF;
    IF noticed IS NOT NULL THEN
        INSERT INTO notices (at, key)
            SELECT at, key FROM unnest(keys, noticed) AS c(key, at) WHERE at IS NOT NULL AND key <> ALL (stale);
    END IF;
    RETURN stale;
END $$;
-- +goose StatementEnd
