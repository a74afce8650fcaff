"""The frozen types, Kind, settings, limits and errors, which every other part uses."""
