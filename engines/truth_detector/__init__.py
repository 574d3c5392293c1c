"""Truth Detector: find a password from answers that must be lies."""
