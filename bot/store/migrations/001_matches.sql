-- Times are Discord's, in milliseconds. Servers, channels, users and messages are Discord ids.

CREATE TABLE notes (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL
);

CREATE TABLE dm_channels (
    user INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL
);

-- Every Discord event that has been handled, so that none is handled twice. `edited` is 0 for an original.
CREATE TABLE inputs (
    id INTEGER NOT NULL,
    edited INTEGER NOT NULL,
    PRIMARY KEY (id, edited)
) WITHOUT ROWID;

CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    game TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('lobby', 'running', 'finished', 'cancelled')),
    seed TEXT NOT NULL,
    setup TEXT NOT NULL,
    season INTEGER
);
-- A season is a row here too, and may share its channel with its own open match.
CREATE UNIQUE INDEX one_match_a_channel ON matches (channel, game = 'season') WHERE status IN ('lobby', 'running');
CREATE UNIQUE INDEX one_season_a_server ON matches (server) WHERE game = 'season' AND status IN ('lobby', 'running');
CREATE INDEX seasons_by_server ON matches (server, id) WHERE game = 'season';
CREATE INDEX matches_by_season ON matches (season) WHERE season IS NOT NULL;
CREATE INDEX matches_by_channel ON matches (channel, id);
CREATE INDEX matches_by_server ON matches (server, id);
CREATE INDEX running_matches ON matches (id) WHERE status = 'running';

-- Apart from `matches`, because it is rewritten by every action.
-- `uptime` names the unbroken stretch of Dealer's uptime in which the match was last touched.
CREATE TABLE positions (
    match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    uptime INTEGER NOT NULL,
    position TEXT NOT NULL
);

-- Who holds a seat, and in which private channel. An index of `matches.setup`.
CREATE TABLE seats (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    user INTEGER NOT NULL,
    room INTEGER,
    open INTEGER NOT NULL,
    PRIMARY KEY (match, user)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user, open, match);
CREATE INDEX seats_by_room ON seats (room) WHERE room IS NOT NULL AND open;

-- `told` has a bit for each seat that the line's events told something in private.
-- `sealed` lines hold events for after the match.
CREATE TABLE log (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    told INTEGER NOT NULL,
    sealed INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    line TEXT NOT NULL,
    PRIMARY KEY (match, number)
) WITHOUT ROWID;

-- The position before each recent public step, for undo.
CREATE TABLE steps (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    line INTEGER NOT NULL,
    position TEXT NOT NULL,
    UNIQUE (match, line)
);

-- Phase 0 is a lobby's scheduled start.
CREATE TABLE deadlines (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    phase INTEGER NOT NULL,
    due INTEGER NOT NULL,
    PRIMARY KEY (match, phase)
) WITHOUT ROWID;
CREATE INDEX deadlines_by_time ON deadlines (due);

-- A host's files: `ready` ones wait for the start, the others for the host to confirm the preview.
CREATE TABLE uploads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    ready INTEGER NOT NULL DEFAULT 0,
    text TEXT NOT NULL,
    content TEXT NOT NULL
);
CREATE INDEX uploads_by_match ON uploads (match);

-- A purse is a set of balances that belong together, such as 'match:12'.
CREATE TABLE balances (
    purse TEXT NOT NULL,
    holder INTEGER NOT NULL,
    garnets INTEGER NOT NULL CHECK (garnets >= 0),
    PRIMARY KEY (purse, holder)
) WITHOUT ROWID;

CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    purse TEXT NOT NULL,
    holder INTEGER NOT NULL,
    amount INTEGER NOT NULL,
    reason TEXT NOT NULL,
    match INTEGER REFERENCES matches ON DELETE CASCADE,
    line INTEGER
);
CREATE INDEX ledger_by_line ON ledger (match, line);
CREATE INDEX ledger_by_purse ON ledger (purse);

CREATE TABLE results (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    server INTEGER NOT NULL,
    game TEXT NOT NULL,
    user INTEGER NOT NULL,
    won INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    PRIMARY KEY (match, user)
) WITHOUT ROWID;
CREATE INDEX results_by_server ON results (server, user);

-- `target` is a user for a DM, else a channel. `line` is the log line whose undoing takes the message back.
-- `prompt` is the phase that it asks for. `removes` makes the row a deletion of that other row's message.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    match INTEGER REFERENCES matches ON DELETE CASCADE,
    route TEXT NOT NULL CHECK (route IN ('table', 'spectators', 'room', 'dm', 'host')),
    target INTEGER NOT NULL,
    line INTEGER,
    prompt INTEGER,
    tag TEXT,
    removes INTEGER,
    state TEXT NOT NULL DEFAULT 'waiting' CHECK (state IN ('waiting', 'held', 'sent', 'dropped', 'failed')),
    not_before INTEGER NOT NULL DEFAULT 0,
    attempted INTEGER,
    message INTEGER,
    letter TEXT NOT NULL
);
CREATE INDEX outbox_waiting ON outbox (target) WHERE state = 'waiting';
CREATE INDEX outbox_sent ON outbox (target, message) WHERE message IS NOT NULL;
CREATE INDEX outbox_by_line ON outbox (match, line);
CREATE INDEX outbox_by_prompt ON outbox (match, prompt) WHERE prompt IS NOT NULL;
CREATE INDEX outbox_by_tag ON outbox (match, target, tag) WHERE tag IS NOT NULL;
