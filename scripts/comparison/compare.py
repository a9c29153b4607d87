#!/usr/bin/env python3
"""Repeat Town and Sinclair's comparison (section 6) of asking by OQUEL, by sketch and by example.

Needs numpy and Pillow. Writes each file of queries, and its plot, to the folder OUT.
"""

import argparse
import csv
import json
import subprocess
from collections import defaultdict
from pathlib import Path

import numpy as np
from PIL import Image

# The shares from which a photo is unsure, and relevant.
UNSURE, RELEVANT = 0.2, 0.5

WATER = ["water", "sea", "river", "lake", "waterfall"]
PLANTS = ["tree", "bush", "grass", "field"]

LEFT, RIGHT, TOP, BOTTOM = [0, 0, 0.5, 1], [0.5, 0, 1, 1], [0, 0, 1, 0.5], [0, 0.5, 1, 1]
CENTRE = [0.25, 0.25, 0.75, 0.75]
# The boxes that sketch the words before and after each phrase.
PHRASES = {
    " on the left": [LEFT],
    " on the right": [RIGHT],
    " in the top half": [TOP],
    " in the bottom half": [BOTTOM],
    " in the centre": [CENTRE],
    " in the top right corner": [[0.5, 0, 1, 0.5]],
    " in the bottom left corner": [[0, 0.5, 0.5, 1]],
    " left of ": [LEFT, RIGHT],
    " right of ": [RIGHT, LEFT],
    " above ": [TOP, BOTTOM],
    " below ": [BOTTOM, TOP],
}


def sketch(areas):
    return [{"concept": concept, "box": box} for concept, box in areas]


def outlines(folder):
    """Yield each photo with the name of every pixel."""
    names = defaultdict(dict)
    with open(folder / "regions.tsv", encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            names[row["photo"]][int(row["region"])] = row["name"]
    for photo, named in names.items():
        yield photo, np.array([named.get(n, "") for n in range(256)], object)[np.array(Image.open(folder / "regions" / f"{photo}.png"))]


def people_in_centre(names):
    """The share of the people that lies in the middle quarter."""
    people, (height, width) = names == "person", names.shape
    return people[height // 4 : 3 * height // 4, width // 4 : 3 * width // 4].sum() / max(people.sum(), 1)


def green_banks(names):
    """The share of trees or grass in what borders the water, where enough of it lies in the bottom half."""
    water = np.isin(names, WATER)
    if water[len(water) // 2 :].sum() < 0.1 * water.size:
        return 0
    padded = np.pad(water, 1)
    bank = names[(padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]) & ~water & (names != "")]
    return np.isin(bank, PLANTS).sum() / max(bank.size, 1)


def papers_needs(folder, queries):
    """Queries B to D. Nothing labels A, "bright red and stripy"."""
    answers = {measure: {"relevant": [], "unsure": []} for measure in (people_in_centre, green_banks)}
    for photo, names in outlines(folder):
        for measure, lists in answers.items():
            if (share := measure(names)) >= UNSURE:
                lists["relevant" if share >= RELEVANT else "unsure"].append(photo)
    pond = "some water in the bottom half which is surrounded by trees and grass, size at least 10%"
    banks = [("water", [0.1, 0.6, 0.9, 1]), ("tree or grass", [0, 0.1, 1, 0.6])]
    winter = next(q for q in queries if q["query"] == "winter")
    return {
        "B": [{"query": "people in centre", **answers[people_in_centre], "sketch": sketch([("person", CENTRE)])}],
        "C": [{"query": pond, **answers[green_banks], "sketch": sketch(banks)}],
        "D": [{**winter, "sketch": sketch([("snow", BOTTOM)])}],
    }


def drawable_needs(queries):
    """The queries about a place or a direction, each with the sketch that its words describe."""
    return [
        {**q, "sketch": sketch(zip(q["query"].split(phrase), boxes, strict=False))}
        for q in queries
        for phrase, boxes in PHRASES.items()
        if phrase in q["query"]
    ]


def evaluate(args, name, queries, *options):
    path = args.out / f"{name}.jsonl"
    path.write_text("".join(json.dumps(q) + "\n" for q in queries), encoding="utf-8")
    command = [args.descry, "eval", path, "--library", args.library, *options]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def three_ways(args, need):
    answers = {"relevant": need["relevant"], "unsure": need["unsure"]}
    # As in the paper, the example is the one that ranks best.
    examples = [{"kind": "example", "like": [photo], **answers} for photo in need["relevant"]]
    ranks = [json.loads(line)["rank"] for line in evaluate(args, "examples", examples, "--each", "--json").splitlines()[: len(examples)]]
    return [
        {"kind": "OQUEL", "query": need["query"], **answers},
        {"kind": "sketch", "sketch": need["sketch"], **answers},
        examples[int(np.argmin(ranks))],
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--set", type=Path, default="../shared/data/scenes/test")
    parser.add_argument("--descry", default="bin/descry")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    args.library = args.out / "library"
    subprocess.run([args.descry, "index", args.set / "images", "--library", args.library, "--recogniser", "deep"], check=True)
    queries = [json.loads(line) for line in (args.set / "queries.jsonl").read_text(encoding="utf-8").splitlines()]
    for name, needs in {**papers_needs(args.set, queries), "arranged": drawable_needs(queries)}.items():
        print(f"{name}: {sum(len(need['relevant']) for need in needs)} relevant photos")
        print(evaluate(args, name, [q for need in needs for q in three_ways(args, need)], "--plot", args.out / f"{name}.svg"))


if __name__ == "__main__":
    main()
