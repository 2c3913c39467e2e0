"""Training of the splitter, which finds the panels of a compound figure."""
