"""The base of every form, and the fields and widgets that several apps share."""
