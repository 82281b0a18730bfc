"""A model's working, as plain results."""
