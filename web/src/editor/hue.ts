/** A hue in degrees that stays with a concept from photo to photo. Greens and blues are kept for plants, water and sky. */
function hueOf(concept: string): number {
  const usual = [
    { names: /sky$/, hue: 235 },
    { names: /^(water|sea|lake|river)$/, hue: 200 },
    { names: /^(tree|grass|field|bush)$/, hue: 140 },
  ].find(({ names }) => names.test(concept));
  const hash = Array.from(concept).reduce((sum, letter) => (sum * 137 + (letter.codePointAt(0) ?? 0)) % 360, 0);
  return usual ? usual.hue + (hash % 40) - 20 : 275 + hash / 2;
}

export const tintOf = (concept: string | undefined) => (concept ? `oklch(0.8 0.16 ${hueOf(concept)})` : "#c5ccd3");
