"""Reading hand-ins from folders and archives, and telling whose each is."""
