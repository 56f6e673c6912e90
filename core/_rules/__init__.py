"""The rules of Basic Fudge that more than one command needs."""
