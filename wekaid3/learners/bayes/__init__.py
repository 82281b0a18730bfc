"""Learners that apply Bayes' rule."""
