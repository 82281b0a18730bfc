"""Reading reports and trees back from text, comparing them, and judging trees by the data."""
