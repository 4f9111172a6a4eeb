// Our own parts of every page.

/**
 * One of our own elements. They have no ids, since an author's heading could give the same.
 * @param {string} name
 * @returns {HTMLElement | null}
 */
export function ours(name) {
  return document.querySelector(`[data-rr="${name}"]`);
}

/** @param {string} words */
export function toast(words) {
  const place = ours("toast");
  if (!place) return;
  place.textContent = words;
  setTimeout(() => {
    if (place.textContent === words) place.textContent = "";
  }, 4000);
}

/** @param {string} address */
export async function copyLink(address) {
  try {
    await navigator.clipboard.writeText(address);
    toast("Link copied.");
  } catch {
    toast("The link is in the address bar.");
  }
}
