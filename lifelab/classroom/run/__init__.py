"""Runs hand-ins in a confined Python, and scores their answers outside it."""
