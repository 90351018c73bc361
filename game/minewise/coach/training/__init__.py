"""Train, Rush and Daily. All state is a fold over progress events."""
