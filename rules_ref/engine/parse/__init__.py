"""Reading MyST pages: what each one claims, and at which line. Nothing here runs a page."""
