"""The learners, their common protocol, and saved models."""
