import type { Variable } from "./protocol.ts";

export interface Cell {
  column: number;
  row: number;
}

/**
 * Lays a network out from left to right, by the fewest arrows from a root. A variable follows
 * any parent that shares its column, which keeps the arrows within a column short.
 */
export function layOut(variables: Variable[]): Map<string, Cell> {
  const parentsOf = (variable: Variable) => variables.filter(({ name }) => variable.parents.includes(name));
  const columnOf = (variable: Variable): number =>
    variable.parents.length > 0 ? Math.min(...parentsOf(variable).map(columnOf)) + 1 : 0;
  const cells = new Map<string, Cell>();
  const filled: number[] = [];

  function place(variable: Variable) {
    if (cells.has(variable.name) || !variable.parents.every((parent) => cells.has(parent))) return;
    const column = columnOf(variable);
    const row = filled[column] ?? 0;
    filled[column] = row + 1;
    cells.set(variable.name, { column, row });
    for (const child of variables) if (child.parents.includes(variable.name)) place(child);
  }

  variables.forEach(place);
  return cells;
}
