"""What a board holds and how it changes: worlds, steppers, history."""
