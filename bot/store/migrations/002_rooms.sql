-- A season whose rooms Dealer keeps. `settled` marks one that is over and whose rooms need nothing more.
CREATE TABLE layouts (
    season INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    stage TEXT NOT NULL CHECK (stage IN ('draft', 'open', 'archived', 'deleted')),
    talk TEXT NOT NULL,
    talk_match INTEGER,
    announced INTEGER,
    trouble TEXT NOT NULL,
    settled INTEGER NOT NULL
);

-- A season's channels, categories and roles. `mark` is stored before Discord is asked to make one, and goes into its
-- topic or name: after a crash it tells Dealer's own from a stranger's of the same name.
CREATE TABLE rooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    season INTEGER NOT NULL REFERENCES layouts ON DELETE CASCADE,
    kind TEXT NOT NULL,
    parties TEXT NOT NULL,
    label TEXT NOT NULL,
    name TEXT NOT NULL,
    snowflake INTEGER UNIQUE,
    mark TEXT,
    adopted INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('kept', 'retired', 'gone'))
);
CREATE INDEX rooms_by_season ON rooms (season);

CREATE TABLE spectators (
    season INTEGER NOT NULL REFERENCES layouts ON DELETE CASCADE,
    user INTEGER NOT NULL,
    trusted INTEGER NOT NULL,
    PRIMARY KEY (season, user)
) WITHOUT ROWID;

-- Who may hold one of Dealer's roles, which Discord will not list without a privileged intent.
-- A row is not `sure` from just before the role is given or taken until Discord has answered.
CREATE TABLE role_holders (
    role INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    user INTEGER NOT NULL,
    sure INTEGER NOT NULL,
    PRIMARY KEY (role, user)
) WITHOUT ROWID;
