"""Plumbing that knows nothing of Weka: errors, limits, files, flags and array helpers."""
