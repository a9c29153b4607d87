import { Icon } from "./Icon.tsx";

const key = "descry-theme";
const { dataset } = document.documentElement;

/** A browser that is set to keep no data refuses localStorage, and a gallery should still open there. */
function remembering(use: (storage: Storage) => void) {
  try {
    use(localStorage);
  } catch (thrown) {
    console.warn(thrown);
  }
}

remembering((storage) => {
  dataset.theme = storage.getItem(key) ?? "";
});

/** Switching back to the system's theme follows the system again. */
function switchTheme() {
  const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  const theme = dataset.theme === opposite ? "" : opposite;
  dataset.theme = theme;
  remembering((storage) => storage.setItem(key, theme));
}

export function ThemeButton() {
  return (
    <button type="button" class="button bare theme" title="Switch between light and dark" onClick={switchTheme}>
      <Icon name="contrast" />
    </button>
  );
}
