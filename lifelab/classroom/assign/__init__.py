"""An assignment, and the worksheets and pages to print that are made from it."""
