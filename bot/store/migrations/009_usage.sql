-- The bytes of files and uploads that each person has stored in each server, by day. User 0 is nobody in particular.
CREATE TABLE usage (
    server INTEGER NOT NULL,
    user INTEGER NOT NULL,
    day INTEGER NOT NULL,
    bytes INTEGER NOT NULL
);
CREATE INDEX usage_by_server ON usage (server, day, user);
CREATE INDEX usage_by_user ON usage (user, day);

INSERT INTO usage SELECT server, 0, 0, sum(length(data)) FROM files JOIN matches ON id = match GROUP BY server;
