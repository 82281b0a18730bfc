"""Studies built on learners and evaluation. They return plain results."""
