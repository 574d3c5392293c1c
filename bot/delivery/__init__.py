"""Getting messages to Discord: the outbox, and replies to interactions."""
