-- What a check-up has asked Discord to make, and has yet to remove. The row is stored before the request, and `mark`
-- goes into the thing's text, topic or name. `since` is a Discord id from before it was made.
CREATE TABLE samples (
    mark TEXT PRIMARY KEY,
    server INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('message', 'room', 'category', 'role')),
    channel INTEGER,
    since INTEGER NOT NULL,
    snowflake INTEGER
);

CREATE TABLE roll_calls (
    channel INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    began INTEGER NOT NULL,
    post INTEGER REFERENCES outbox ON DELETE SET NULL
);

-- `letter` is the latest DM that asks for an answer, and `asked` is when it was written.
CREATE TABLE roll_call_members (
    channel INTEGER NOT NULL REFERENCES roll_calls ON DELETE CASCADE,
    user INTEGER NOT NULL,
    asked INTEGER NOT NULL,
    letter INTEGER REFERENCES outbox ON DELETE SET NULL,
    pressed INTEGER NOT NULL DEFAULT 0,
    answered INTEGER NOT NULL DEFAULT 0,
    UNIQUE (channel, user)
);
CREATE INDEX roll_call_members_by_letter ON roll_call_members (letter);

-- The application that was last seen in each server: to any other, every server looks as if it had removed Dealer.
-- `checked` is when Discord last confirmed the removal, and `gone_for` the time that has been counted since the first.
CREATE TABLE memberships (
    server INTEGER PRIMARY KEY,
    application INTEGER NOT NULL,
    checked INTEGER,
    gone_for INTEGER NOT NULL DEFAULT 0
);

-- A row stays until its `subject` is erased. It is `told` once a DM about it has reached whoever runs the bot.
CREATE TABLE erasure_requests (
    kind TEXT NOT NULL CHECK (kind IN ('person', 'server')),
    subject INTEGER NOT NULL,
    asker INTEGER,
    asked INTEGER NOT NULL,
    told INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, subject)
) WITHOUT ROWID;
