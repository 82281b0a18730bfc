"""Learners that keep their rows."""
