"""For teachers: worksheets, collecting and running hand-ins, reports. See `docs/assigning.md`."""
