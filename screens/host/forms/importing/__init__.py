"""The forms that read a file or pasted text, and that correct its preview."""
