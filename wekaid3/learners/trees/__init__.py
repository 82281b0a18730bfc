"""Learners that grow trees."""
