"""`Screen`, for a pupil's own game loop."""
