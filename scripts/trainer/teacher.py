"""Boxes the COCO objects in training photos with DETR (Apache-2.0), where people's labels are thin.

Usage: teacher.py OUT.tsv FOLDER...    Each FOLDER holds images/. Boxes are fractions of the photo.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import torch
from PIL import Image
from torchvision.transforms.functional import normalize, to_tensor
from transformers import DetrForObjectDetection

LONG_SIDE = 640
LEAST_SCORE = 0.5
OUR_NAMES = {"couch": "sofa", "dining table": "table", "cell phone": "phone", "sports ball": "ball"}


def boxes(model: DetrForObjectDetection, path: Path) -> Iterator[tuple[str, list[float]]]:
    """Yields each object's name, with its box and score."""
    photo = Image.open(path).convert("RGB")
    size = [round(side * LONG_SIDE / max(photo.size) / 32) * 32 for side in photo.size]
    pixels = normalize(to_tensor(photo.resize(size, Image.BICUBIC)), (0.485, 0.456, 0.406), (0.229, 0.224, 0.225))
    with torch.inference_mode(), torch.autocast("cpu", torch.bfloat16):
        found = model(pixels[None].contiguous(memory_format=torch.channels_last))
    scores, classes = found.logits[0].float().softmax(-1)[:, :-1].max(-1)
    for score, label, (x, y, w, h) in zip(scores.tolist(), classes.tolist(), found.pred_boxes[0].tolist(), strict=True):
        name = model.config.id2label[label]
        if score >= LEAST_SCORE and name != "N/A":
            yield OUR_NAMES.get(name, name.replace(" ", "_")), [x - w / 2, y - h / 2, x + w / 2, y + h / 2, score]


def main(out: Path, folders: list[Path]) -> None:
    model = DetrForObjectDetection.from_pretrained("facebook/detr-resnet-50").eval()
    model = model.to(memory_format=torch.channels_last)
    partial = out.with_suffix(".partial")
    with partial.open("w", encoding="utf-8") as table:
        print("set", "photo", "name", "left", "top", "right", "bottom", "score", sep="\t", file=table)
        for folder in folders:
            for path in sorted((folder / "images").iterdir()):
                for name, numbers in boxes(model, path):
                    print(folder.parent.name, path.stem, name, *(f"{n:.3f}" for n in numbers), sep="\t", file=table)
                table.flush()
    partial.rename(out)


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(folder) for folder in sys.argv[2:]])
