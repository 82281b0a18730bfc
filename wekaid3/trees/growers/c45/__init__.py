"""C4.5 (Quinlan, 1993), as Weka's J48 has it: kernels that take one node at a time."""
