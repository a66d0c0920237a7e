"""Following a table from one photo to the next, by its cubes alone: no pixels are needed."""
