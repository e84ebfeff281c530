"""Problems that are solved by reducing them to subproblems."""
