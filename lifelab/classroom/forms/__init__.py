"""The teacher's forms for assigning and grading."""
