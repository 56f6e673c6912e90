"""Running importers and exporters."""
