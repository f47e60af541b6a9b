"""Views that set two or more builds against each other."""
