"""On a CPU the large networks run in ONNX Runtime, in int8. Each is converted once from its checkpoint, and cached."""

import os

# Otherwise ONNX Runtime reports its use to Microsoft. It reads this when it starts.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
