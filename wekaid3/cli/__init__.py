"""Arguments in, report out. The only place that prints or exits."""

COMMANDS = ("convert", "check", "tune", "prune", "batch", "experiment", "diff", "exercise")
