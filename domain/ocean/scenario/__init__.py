"""What an ocean starts from: its parameters, species, presets, files and maps."""
