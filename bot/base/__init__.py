"""What the whole runtime stands on. It knows nothing of matches."""
