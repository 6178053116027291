"""Events that members are told of."""
