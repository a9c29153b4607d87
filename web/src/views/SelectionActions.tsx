import { lazily } from "./lazily.tsx";

export const SelectionActions = lazily(async () => (await import("../editor/SelectionActions.tsx")).SelectionActions);
