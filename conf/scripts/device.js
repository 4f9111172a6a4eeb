// What this device keeps for this book.

/**
 * One host may serve several books, so every key holds the book's own path.
 * @param {string} name
 */
function keyOf(name) {
  const root = new URL(document.documentElement.dataset.content_root ?? "./", document.baseURI);
  return `rules-ref:${root.pathname}:${name}`;
}

/** @type {Device} A browser may forbid storage, or have no room. */
export const device = {
  read: (name) => device.readKey(keyOf(name)),

  readKey(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  },

  write(name, text) {
    queueMicrotask(() => dispatchEvent(new CustomEvent(keyOf(name), { detail: text })));
    try {
      localStorage.setItem(keyOf(name), text);
    } catch {
      return false;
    }
    // A browser may otherwise clear the storage. Firefox asks the reader, so this is done once.
    if (device.read("asked") === null && device.write("asked", "")) navigator.storage?.persist?.();
    return true;
  },
};

/**
 * Calls the listener when this page or another tab writes, or may have done so while this page
 * waited behind the Back button.
 * @param {string} name
 * @param {(text: string | null) => void} listener
 */
export function watch(name, listener) {
  addEventListener(keyOf(name), (event) => event instanceof CustomEvent && listener(event.detail));
  addEventListener("storage", (event) => event.key === keyOf(name) && listener(event.newValue));
  addEventListener("pageshow", (event) => event.persisted && listener(device.read(name)));
}
