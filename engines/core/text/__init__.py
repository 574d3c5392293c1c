"""Reading what people type or upload, and writing numbers, lists and refusals in English."""
