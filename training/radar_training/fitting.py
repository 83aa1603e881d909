"""The optimiser loop that teacher and student share."""

from collections.abc import Callable, Iterator

import torch
from torch import Tensor, nn

from .windows import DEVICE, Batch

WARM_UP = 0.08
FAST_IN_HALF = DEVICE.type == "cuda" or torch.cpu._is_avx512_bf16_supported()

# cuDNN plans its attention anew for every shape, and here hardly two batches share one.
torch.backends.cuda.enable_cudnn_sdp(False)


def half_precision() -> torch.autocast:
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=FAST_IN_HALF)


def fit(
    rates: dict[nn.Module, float], batches: Iterator[Batch], loss_of: Callable[[Batch], Tensor], steps: int
) -> None:
    """Trains each module at its own peak learning rate, which rises and then falls to nothing."""
    groups = [{"params": list(module.train().parameters()), "lr": rate} for module, rate in rates.items()]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.01, betas=(0.9, 0.98), eps=1e-6, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * steps), (steps - step) / ((1 - WARM_UP) * steps), 1)
    )
    parameters = [parameter for module in rates for parameter in module.parameters()]
    for step, batch in zip(range(steps), batches, strict=False):
        with half_precision():
            loss = loss_of(batch)
        loss.backward()
        nn.utils.clip_grad_norm_(parameters, 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        if step % max(1, steps // 10) == 0:
            print(f"  step {step} of {steps}: loss {loss.item():.4f}", flush=True)
    for module in rates:
        module.eval()
