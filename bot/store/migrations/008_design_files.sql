-- The pictures of a server's own games. A new match takes its own copy, as it does of the game's source.
CREATE TABLE design_files (
    server INTEGER NOT NULL,
    game TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (sha256, server, game)
);
CREATE INDEX design_files_by_game ON design_files (server, game);

CREATE TRIGGER a_match_keeps_its_games_files AFTER INSERT ON matches BEGIN
    INSERT INTO files SELECT NEW.id, -1, sha256, data FROM design_files WHERE server = NEW.server AND game = NEW.game;
END;
