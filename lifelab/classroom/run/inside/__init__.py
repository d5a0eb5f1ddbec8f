"""What runs beside the pupil's code. It gets no solution, no seed and no right result."""
