"""What a board does, in plain Python. The widgets only draw it and forward events."""
