"""C4.5 (Quinlan, 1993) as Weka's J48 does it, a level at a time."""
