/** The browser needs the address only until the download has begun, which may wait for the user's answer. */
const lifeMilliseconds = 10 * 60_000;

/** Hands a file to the browser's downloads. */
export function saveFile(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), lifeMilliseconds);
}
