"""A file for each command that is more than its fields. It has a name that matches the file's."""
