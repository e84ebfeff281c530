"""The windows of the lab."""
