"""One tree type, and the code that grows, prunes, follows and shows it."""
