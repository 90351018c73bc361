// What `minewise serve` wrote into the page: addresses, sizes, and the page's own words.

export const site = JSON.parse(document.getElementById("site").textContent);

const preferred = navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase());
export const systemLanguage = preferred.find((code) => code in site.words) ?? "en";

export function words() {
  return site.words[document.documentElement.lang];
}
