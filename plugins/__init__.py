"""The bundled plugins. They use the hooks that anyone else gets."""
