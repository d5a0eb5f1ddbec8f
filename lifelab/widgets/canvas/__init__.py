"""The ipycanvas surface that boards and screens share, and its pacing."""
