"""Writes the student as int8 ONNX, and runs that file so that the figures are those of what ships."""

import tempfile
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from .student import Student
from .windows import Encoded


def write_model(student: Student, path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        full = Path(folder) / "full.onnx"
        torch.onnx.export(
            student.cpu().eval(),
            (torch.ones(1, 9, dtype=torch.int32), torch.ones(1, 2, 9)),
            str(full),
            input_names=["ids", "members"],
            output_names=["acts"],
            dynamic_axes={"ids": {1: "tokens"}, "members": {1: "sentences", 2: "tokens"}, "acts": {1: "sentences"}},
            opset_version=17,
            dynamo=False,
        )
        quantize_dynamic(full, path, ["MatMul", "Gather"], per_channel=True, weight_type=QuantType.QInt8)


def run_model(path: Path, encoded: Encoded) -> np.ndarray:
    """The chance of each act for every sentence, in order."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options)
    batches = (encoded.batch(np.array([index])) for index in range(len(encoded.lengths)))
    feeds = ({"ids": one.ids.int().cpu().numpy(), "members": one.members.cpu().numpy()} for one in batches)
    return np.concatenate([session.run(None, feed)[0][0] for feed in feeds])
