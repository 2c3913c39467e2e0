"""Training of the reader, which finds the marks of a drawing and the bonds between them."""
