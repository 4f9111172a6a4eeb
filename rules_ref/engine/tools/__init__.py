"""What a designer runs beside the check: the preview and the mutation proof."""
