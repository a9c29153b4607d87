/** The pace is that of the latest marks, since a library's cameras and sizes vary. */
const remembered = 60;
const enough = 6;

/** Estimates how long some photos will take. */
export class Pace {
  private marks: { time: number; done: number }[] = [];

  reset(): void {
    this.marks = [];
  }

  /** Notes that some more photos are done. */
  mark(photos = 1): void {
    const done = (this.marks.at(-1)?.done ?? 0) + photos;
    this.marks = [...this.marks.slice(1 - remembered), { time: performance.now(), done }];
  }

  secondsFor(photos: number): number | undefined {
    const [first, last] = [this.marks[0], this.marks.at(-1)];
    if (!first || !last || last.done - first.done < enough) return undefined;
    return (photos * (last.time - first.time)) / (last.done - first.done) / 1000;
  }
}
