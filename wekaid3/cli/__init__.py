"""Arguments in, report out. The only place that prints or exits."""

COMMANDS = ("convert", "tune", "prune", "batch", "experiment", "diff", "check")
