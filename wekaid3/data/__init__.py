"""The columnar Dataset; matching by name; folds."""
