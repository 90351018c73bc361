// What `minewise serve` wrote into the page: addresses, sizes, and the page's own words.
// The script in index.html has read them, and has chosen the language.

export const { site } = globalThis;
export const systemLanguage = document.documentElement.lang;

export function words() {
  return site.words[document.documentElement.lang];
}
