"""Arithmetic as rulebooks write it, held to one function or one result in every case."""
