// Handing a file to the player.

import { ask } from "./dialog.js";
import { words } from "./site.js";

// In an iPad's Home Screen app a download may do nothing, so files go to the share sheet there.
export const usesShareSheet = (file) => Boolean(navigator.standalone && navigator.canShare?.({ files: [file] }));

export function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Resolves to whether the player sent the file somewhere.
export async function share(file) {
  const offer = () => navigator.share({ files: [file] });
  try {
    await offer().catch(async (error) => {
      // The sheet opens only just after a touch, and a long export outlasts the touch that began it.
      const needsTouch = error.name === "NotAllowedError";
      if (needsTouch && (await ask(words().save.replace("{name}", () => file.name))) !== null) return offer();
      throw error;
    });
    return true;
  } catch {
    return false;
  }
}
