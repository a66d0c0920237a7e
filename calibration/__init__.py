"""What one set of cubes looks like. Takes samples (small crops), never photos."""
