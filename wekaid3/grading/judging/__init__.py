"""Judging a tree by the training rows, and naming the mistake behind a wrong one."""
