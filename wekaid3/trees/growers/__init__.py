"""The ways to grow a Tree."""
