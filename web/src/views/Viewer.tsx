import { lazily } from "./lazily.tsx";

export const Viewer = lazily(async () => (await import("../editor/Viewer.tsx")).Viewer);
