"""What a person does: playing, racing searches, moving through time."""
