"""All that teaches. docs/architecture.md lists its floors, and the rules stay in the engine."""
