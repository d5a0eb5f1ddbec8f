"""Right or wrong: runs an answer on cases, and compares it with the solution."""
