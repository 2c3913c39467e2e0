"""Training of the tagger, which finds chemical names in text."""
