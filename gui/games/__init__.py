"""Games: their boards, their editor, and their searches in a lane."""
