"""Trains one of the two networks in `quizgen/handin/scans`, on one core.

    pip install torch onnx scikit-image
    python -m training.train combs DATA WORK    # about 40 minutes
    python -m training.train ticks DATA WORK    # about a quarter of an hour

DATA is a folder with the unpacked files of MNIST, of which only the training half is read, and of
the UCI repository's Pen-Based Recognition of Handwritten Digits (`pendigits-orig.*`).
WORK is a folder for the progress, so that a run can be stopped and taken up again.
"""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from quizgen.handin.scans import cells
from training.combs import Combs
from training.ticks import Ticks


def layer(before, after, side=3, stride=1, padding=None):
    padding = side // 2 if padding is None else padding
    sums = nn.Conv2d(before, after, side, stride, padding, bias=False)
    return nn.Sequential(sums, nn.BatchNorm2d(after), nn.ReLU())


class Added(nn.Sequential):
    """Layers that learn a correction to their input."""

    def forward(self, features):
        return features + super().forward(features)


class Reader(nn.Sequential):
    def forward(self, ink):
        return super().forward(ink / (ink + 0.4))  # so that pencil counts nearly as ink does


def comb_reader():
    """It slides along the comb, and reads each cell with the help of its neighbours."""
    return Reader(
        layer(1, 32, 5, 2),
        layer(32, 32),
        layer(32, 64, stride=2),
        Added(layer(64, 64), layer(64, 64)),
        layer(64, 96, stride=2),
        Added(layer(96, 96)),
        layer(96, 128, (5, 6), (1, 3), 0),
        Added(layer(128, 128, (1, 3), padding=(0, 1))),
        nn.Conv2d(128, len(cells.SIGNS), 1),
    )


def tick_reader():
    return Reader(
        layer(1, 32, 5, 2),
        layer(32, 32, stride=2),
        Added(layer(32, 32), layer(32, 32)),
        layer(32, 64, stride=2),
        layer(64, 64, stride=2),
        layer(64, 64, padding=0),
        nn.Conv2d(64, len(cells.MARKS), 1),
    )


NETWORKS = {
    # The network, its examples, the size of a batch, and the usual number of rounds.
    "combs": (comb_reader, Combs, 24, 30),
    "ticks": (tick_reader, Ticks, 96, 12),
}
STEPS = 1000
"""The batches in a round. Every example is made afresh, and seen once."""


def batch_of(examples, size):
    pictures, signs = zip(*(examples.example() for _ in range(size)), strict=True)
    return torch.from_numpy(np.array(pictures))[:, None] / 255, torch.tensor(signs)


def train(network, examples, size, rounds, progress):
    network = network.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, rounds * STEPS, pct_start=0.05)
    state = network, optimiser, schedule
    if progress.exists():
        for each, saved in zip(state, torch.load(progress), strict=True):
            each.load_state_dict(saved)
    for done in range(schedule.last_epoch // STEPS, rounds):
        examples.random, total = np.random.default_rng(done), 0
        for _ in range(STEPS):
            pictures, signs = batch_of(examples, size)
            with torch.autocast("cpu", torch.bfloat16):
                scores = network(pictures)
            loss = nn.functional.cross_entropy(scores[:, :, 0].float(), signs)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            total += loss.item()
        torch.save([each.state_dict() for each in state], progress)
        print(f"Round {done + 1} of {rounds}: loss {total / STEPS:.4f}", flush=True)
    return network.to(memory_format=torch.contiguous_format)


def save(network, name, pictures):
    torch.onnx.export(
        nn.Sequential(network, nn.Softmax(1)).eval(),
        (pictures,),
        Path(cells.__file__).with_name(f"{name}.onnx"),
        input_names=["ink"],
        dynamic_axes={"ink": {3: "width"}},
        opset_version=13,
        dynamo=False,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=NETWORKS)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--rounds", type=int)
    given = parser.parse_args()
    reader, maker, size, rounds = NETWORKS[given.name]
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(1)
    given.work.mkdir(exist_ok=True)
    examples = maker(given.data, np.random.default_rng(0))
    progress = given.work / f"{given.name}.pt"
    network = train(reader(), examples, size, given.rounds or rounds, progress)
    save(network, given.name, batch_of(examples, 1)[0])


if __name__ == "__main__":
    main()
