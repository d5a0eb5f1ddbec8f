"""Output that needs no widget: pictures, plots, the progress bar and errors in a cell."""
