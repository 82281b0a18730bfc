"""Testing a model, and the statistics of the test, as numbers."""
