"""Administrative divisions: the table, and the resolver that finds an address in it."""
