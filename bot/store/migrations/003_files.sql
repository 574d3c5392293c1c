-- The bytes of the files that came with moves, since Discord's links to them expire. The log has each one's name and hash.
-- `sender` is a seat, or -1 for the hosts.
CREATE TABLE files (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    sender INTEGER NOT NULL,
    sha256 TEXT NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (match, sender, sha256)
);
CREATE INDEX files_by_hash ON files (sha256);
