"""The pages of a night. A view parses, calls one function and renders."""
