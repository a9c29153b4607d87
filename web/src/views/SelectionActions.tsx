export function SelectionActions(_: { ids: string[]; onDone: () => void }) {
  return null;
}
