-- The private threads that a match's game asks for. A row goes once its thread is emptied.
CREATE TABLE game_rooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    name TEXT NOT NULL,
    users TEXT NOT NULL,
    thread INTEGER,
    stage TEXT NOT NULL CHECK (stage IN ('wanted', 'open', 'closing'))
);
CREATE INDEX game_rooms_by_match ON game_rooms (match);
