"""The pages of the calculators and of the guide."""
