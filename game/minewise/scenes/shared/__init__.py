"""What scenes are built on. A scene imports this, and never another scene."""
