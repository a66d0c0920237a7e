"""The networks: how each is run, what it takes and what it answers."""

import os

# onnxruntime reports its use to its makers unless this is set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
