"""Arguments in, report out. The only place that prints or exits."""
