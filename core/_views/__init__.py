"""Reading a campaign, as the Narrator or as the players."""
