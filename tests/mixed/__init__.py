"""Play, host powers, edits and downtime in any order through the real bot, with what must hold after each step."""
