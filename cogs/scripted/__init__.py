"""The one panel that shows any script, with its boards."""
