"""What a rule is given: commands, the table, dice, and the types that plugins offer."""
