"""One Tree of flat arrays: following, pruning and printing it."""
