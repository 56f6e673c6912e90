"""Seats: ways into a campaign with less than all the powers of its owner."""
