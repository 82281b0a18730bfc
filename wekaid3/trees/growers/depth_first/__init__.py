"""The grower of REPTree and RandomTree: kernels that take one node at a time, as Weka does."""
