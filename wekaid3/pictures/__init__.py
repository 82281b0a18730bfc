"""Trees, regions and curves as pictures and pages."""

DRAWING_TYPES = ("html", "png", "svg", "pdf", "dot")
