"""The live preview: a server that watches files, and a worker that keeps Sphinx running."""
