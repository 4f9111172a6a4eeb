"""All that serves Markdown written for other tools: GitHub, Jekyll, Obsidian and the like."""
