"""`Board`, the playground and boards side by side, with their controls."""
