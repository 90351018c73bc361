"""One player's data in one file, to carry to another device. Each import leaves a receipt for undoing it."""
