"""Why an answer is wrong, from what it did on the smallest example."""
