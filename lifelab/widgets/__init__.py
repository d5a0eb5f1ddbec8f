"""What pupils see and touch. The only package that imports ipywidgets or ipycanvas."""
