"""A file in, a Dataset out, and back."""
