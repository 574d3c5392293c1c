"""The English that a question may be written in, by kind of phrase."""
