"""Tables of what any game's rules give, for a page to look up and for `impact` to compare."""
