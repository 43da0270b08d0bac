"""From text to a solution, with NumPy and ONNX Runtime alone."""
