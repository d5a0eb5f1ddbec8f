"""Python for the browser, fetched and packed once for the site and for grading."""
