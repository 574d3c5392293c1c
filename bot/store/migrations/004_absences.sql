-- The servers that Dealer cannot reach, whose matches are parked. One that is not `removed` has an outage.
CREATE TABLE absences (
    server INTEGER PRIMARY KEY,
    since INTEGER NOT NULL,
    removed INTEGER NOT NULL
);

-- The match that a DM went to, and whether it did something there that an edit cannot replace.
ALTER TABLE inputs ADD COLUMN sent_to INTEGER;
ALTER TABLE inputs ADD COLUMN spent INTEGER NOT NULL DEFAULT 0;

ALTER TABLE matches ADD COLUMN ended INTEGER;
CREATE INDEX matches_by_end ON matches (ended) WHERE ended IS NOT NULL;
