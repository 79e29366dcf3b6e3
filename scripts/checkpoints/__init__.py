"""The parts of random_checkpoints.py."""
