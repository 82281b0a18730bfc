"""Trees, regions and curves as pictures and pages."""
