"""Makes the sentence model that ships with Radar."""
