"""Trials of Dealer on other platforms, against the stand-in. They need programs that CI does not have."""
