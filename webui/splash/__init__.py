"""The pages of Splash Down."""
