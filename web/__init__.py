"""The live table: a campaign served to browsers and to programs over HTTP."""
