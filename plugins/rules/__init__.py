"""The complications of Basic Fudge. A new campaign enables them all."""
