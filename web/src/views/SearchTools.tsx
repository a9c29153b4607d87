export function SearchTools() {
  return null;
}
