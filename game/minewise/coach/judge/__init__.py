"""The judge: what a player could prove, and how good a move was."""
