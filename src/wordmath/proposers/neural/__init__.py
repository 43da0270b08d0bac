"""Trained networks as proposers: beam search over ONNX graphs."""
