"""The stages of reading a photo. Each takes `Detections` and returns them with more filled in."""
