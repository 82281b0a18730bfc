"""Tuning, pruning, batches, experiments and checks, as plain results."""
