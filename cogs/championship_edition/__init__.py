"""Championship Edition 2 on Discord."""
