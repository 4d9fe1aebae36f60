"""The words for a decision. Each function takes a catalogue, and is English without one."""
