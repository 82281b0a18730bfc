"""The grower of Id3: whole-array steps that take a level at a time."""
