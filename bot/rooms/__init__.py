"""A season's channels and roles: a pure plan, and a worker that brings Discord to it."""
