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

/** The scenes in which the data gives a region one of these names. */
export function scenesShowing(...names: string[]): string[] {
  const rows = readFileSync(join(data, "scenes/test/regions.tsv"), "utf8")
    .split("\n")
    .map((line) => line.split("\t"));
  return [...new Set(rows.filter(([, , name = ""]) => names.includes(name)).map(([photo = ""]) => scene(photo)))];
}

export function showsSkyAndWater(name: string): boolean {
  const photo = scene(basename(name, ".jpg"));
  return (
    scenesShowing("blue_sky", "cloudy_sky", "sunset_sky").includes(photo) &&
    scenesShowing("sea", "lake", "river").includes(photo)
  );
}

/** Scenes that the data's own answers give for sky next to water. */
export const seascapes = ["ADE_val_00001261", "ADE_train_00013386", "ADE_train_00010789"].map(scene);
