"""Teaching lootlens a set of cubes, and the profiles that come of it."""
