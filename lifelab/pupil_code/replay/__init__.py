"""Records a call of a pupil's function, line by line, so that it can be played back."""
