"""What stands under an exercise: verdict, hints and puzzle; and the course map."""
