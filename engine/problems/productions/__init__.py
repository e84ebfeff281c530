"""Production systems: rules that rewrite a string or an expression."""
