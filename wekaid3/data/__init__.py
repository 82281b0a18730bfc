"""The columnar Dataset, and every way to read, match, sample and write one."""
