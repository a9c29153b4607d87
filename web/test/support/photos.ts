import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { available, root } from "./descry.ts";

export const data = join(root, "../shared/data");
export const hasPhotos = available(existsSync(data), "the photos in ../shared/data");

/** The first photos of a folder of the data, in name order. */
export function photosIn(folder: string, count = Infinity): string[] {
  return readdirSync(join(data, folder))
    .sort()
    .slice(0, count)
    .map((name) => join(data, folder, name));
}

const scene = (name: string) => join(data, "scenes/test/images", `${name}.jpg`);

/** Whether the data names both in a scene. */
export function showsSkyAndWater(photo: string): boolean {
  const names = readFileSync(join(data, "scenes/test/regions.tsv"), "utf8")
    .split("\n")
    .map((line) => line.split("\t"))
    .filter(([name]) => name === basename(photo, ".jpg"))
    .map((fields) => fields[2] ?? "");
  return names.some((name) => name.endsWith("sky")) && names.some((name) => ["sea", "lake", "river"].includes(name));
}

/** Scenes that the data's own answers give for sky next to water. */
export const seascapes = ["ADE_val_00001261", "ADE_train_00013386", "ADE_train_00010789"].map(scene);
