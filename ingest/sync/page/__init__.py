"""One page on its way through the steps. Any process that has the state can do this."""
