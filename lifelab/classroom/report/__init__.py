"""A class's results as tables, pages and Moodle's files."""
