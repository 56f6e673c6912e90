"""The pages that people see."""

from starlette.routing import BaseRoute

ROUTES: list[BaseRoute] = []
