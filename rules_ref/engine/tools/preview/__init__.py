"""The live preview: a server, and the usual check and build whenever what they read changes."""
