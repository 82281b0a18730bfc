"""Entropy, gain and the rest, in each of Weka's orders of summation, side by side."""
