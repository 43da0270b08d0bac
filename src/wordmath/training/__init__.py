"""The loop, checkpoints, calibration and export."""
