"""The routes for programs, and for the pages' scripts. docs/http.md describes them."""
