"""The functions of the Python API, which the command line uses too. See docs/python.md."""
