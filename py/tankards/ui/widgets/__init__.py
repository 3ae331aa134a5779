"""The parts that screens are built from, each written once."""
