"""Games of two players, MAX and MIN, who move in turn."""
