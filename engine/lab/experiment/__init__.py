"""Searches compared over many seeded problems at each difficulty."""
