"""What the host plans for a night, and repeating that plan on another."""
