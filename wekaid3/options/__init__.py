"""Options, declared once, and Weka's words for them."""
