"""Tuning, pruning, batches and checks, as plain results."""
