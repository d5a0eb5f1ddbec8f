"""Running an answer, judging it, and naming its mistake."""
