"""Made-up tables: what lies on them, how they are lit and where the camera is."""
