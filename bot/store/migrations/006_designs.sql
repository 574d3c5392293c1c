-- A server's own games. Each match keeps its own copy of the source.
CREATE TABLE designs (
    server INTEGER NOT NULL,
    game TEXT NOT NULL,
    source TEXT NOT NULL,
    author INTEGER NOT NULL,
    open INTEGER NOT NULL,
    pictures TEXT NOT NULL,
    PRIMARY KEY (server, game)
);

-- The hosts who have downloaded or practised a game while it was hidden.
CREATE TABLE design_readers (
    server INTEGER NOT NULL,
    game TEXT NOT NULL,
    user INTEGER NOT NULL,
    PRIMARY KEY (server, game, user)
) WITHOUT ROWID;
