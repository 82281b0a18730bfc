"""Learners that fit a function of the attributes."""
