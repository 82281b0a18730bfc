"""Weka's own format."""
