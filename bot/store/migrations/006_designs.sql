-- A server's own games. Each match keeps its own copy of the source.
CREATE TABLE designs (
    server INTEGER NOT NULL,
    game TEXT NOT NULL,
    source TEXT NOT NULL,
    author INTEGER NOT NULL,
    open INTEGER NOT NULL,
    picture_name TEXT,
    picture BLOB,
    PRIMARY KEY (server, game)
);
