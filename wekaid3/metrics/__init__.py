"""The statistics of a set of predictions, and Weka's tables of them."""
