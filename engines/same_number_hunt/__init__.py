"""Same Number Hunt: remember sixteen tiles, and be first to make the target from them."""
