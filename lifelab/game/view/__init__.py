"""What a pupil sees of a board and does to it: viewport, painting, tools."""
