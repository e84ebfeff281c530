"""Practice: a person takes the steps of a search, and is told whether they are right."""
