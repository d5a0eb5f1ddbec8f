"""Running a hand-in's code in a confined process, and marking what comes back."""
