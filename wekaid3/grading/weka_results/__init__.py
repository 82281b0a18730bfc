"""Weka's own results: read back into parts, compared, and replayed from the raw data."""
