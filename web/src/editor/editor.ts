import { batch, signal } from "@preact/signals";
import type { Opaque, Region, Verdict, View } from "../engine/protocol.ts";
import { messageOf } from "../errors.ts";
import type { Library } from "../library/library.ts";
import { unmark } from "../views/lesson.ts";
import { conceptName } from "../views/text.ts";
import { follow } from "./follow.ts";
import type { Reshaping } from "./protocol.ts";

/** One open photo: what is chosen in it, and the edits on their way to the library. */
export class Editor {
  readonly view = signal<View | undefined>(undefined);
  readonly selected = signal<number[]>([]);
  /** While set, choosing a region adds it to those chosen, as Shift does. */
  readonly gathering = signal(false);
  readonly hovered = signal(0);
  readonly error = signal("");
  /** The steps that were undone, the latest last. */
  readonly undone = signal<{ title: string; reversal: Opaque }[]>([]);
  private turn = Promise.resolve(true);
  private stale = false;

  constructor(
    private readonly library: Library,
    readonly id: string,
  ) {}

  /** The regions as they are listed: largest first. */
  get regions(): Region[] {
    return this.view.value?.regions.toSorted((a, b) => b.area - a.area) ?? [];
  }

  /** The chosen region, where there is just one. */
  get region(): Region | undefined {
    const [id = 0, another] = this.selected.value;
    return another ? undefined : this.view.value?.regions[id - 1];
  }

  get lastStep(): string | undefined {
    const edit = this.view.value?.edits?.at(-1);
    return edit && (edit.concept ? `${edit.verdict} “${conceptName(edit.concept)}”` : edit.verdict);
  }

  choose(region: number, adding = false) {
    const chosen = this.selected.value;
    const rest = adding || this.gathering.value ? chosen : chosen.filter((id) => id === region && chosen.length === 1);
    this.selected.value = rest.includes(region) ? rest.filter((id) => id !== region) : [...rest, region];
    if (this.selected.value.length === 0) this.gathering.value = false;
    this.error.value = "";
  }

  step(by: 1 | -1) {
    const { regions } = this;
    const place = regions.findIndex((region) => region.id === this.selected.value[0]);
    const next = regions.at(place < 0 ? Math.min(by, 0) : (place + by) % regions.length);
    if (next) this.selected.value = [next.id];
  }

  deselect() {
    this.selected.value = [];
    this.gathering.value = false;
  }

  refresh() {
    if (this.stale) return;
    this.stale = true;
    void this.inTurn(async () => {
      this.stale = false;
      await this.reload();
    });
  }

  /** Says something of the chosen regions. Without a concept, it is about each one's own name. */
  label(verdict: Verdict, concept = "") {
    const chosen = this.remember();
    return this.edit(async () => {
      const regions = chosen();
      if (regions.length === 0) return;
      await this.library.edit("label", { id: this.id, regions, verdict, concept });
      await this.reload();
    });
  }

  labelPhoto(verdict: Verdict, concept: string) {
    return this.edit(() => this.library.edit("label", { id: this.id, regions: [], verdict, concept }));
  }

  reshape(reshaping: Reshaping) {
    const chosen = this.remember();
    return this.edit(async () => {
      await this.library.edit("reshape", { id: this.id, regions: chosen(), ...reshaping });
      this.gathering.value = false;
      await this.reload("edited");
    });
  }

  undo() {
    return this.inTurn(async () => {
      const title = this.lastStep;
      if (!title) return;
      const { reversal } = await this.library.edit("undo", { id: this.id });
      this.undone.value = [...this.undone.value, { title, reversal }];
      await this.reload();
    });
  }

  redo() {
    return this.inTurn(async () => {
      const step = this.undone.value.at(-1);
      if (!step) return;
      this.undone.value = this.undone.value.slice(0, -1);
      await this.library.edit("revert", step.reversal);
      await this.reload("edited");
    });
  }

  private edit(make: () => Promise<unknown>) {
    return this.inTurn(async () => {
      await make();
      this.undone.value = [];
      this.error.value = "";
    });
  }

  /** Nothing is dropped, however fast the strokes come. It resolves to whether the work succeeded. */
  private inTurn(work: () => Promise<void>): Promise<boolean> {
    this.turn = this.turn.then(work).then(
      () => true,
      (thrown) => {
        this.error.value = messageOf(thrown);
        return false;
      },
    );
    return this.turn;
  }

  /** The present choice, in the numbers that hold once the edits ahead of it are done. */
  private remember(): () => number[] {
    const [regions, mask] = [this.selected.value, this.view.value?.mask];
    return () => follow(regions, mask, this.view.value?.mask);
  }

  private async reload(choose?: "edited") {
    const view = await this.library.ask("view", { id: this.id });
    const before = this.view.value?.mask;
    batch(() => {
      if (before && before.runs.join() !== view.mask.runs.join()) unmark(this.id);
      this.selected.value = choose
        ? (view.edits?.at(-1)?.regions ?? [])
        : follow(this.selected.value, before, view.mask);
      this.view.value = view;
    });
  }
}
