// What this device keeps for this book, and the reader's edition of each game.

const device = {
  /**
   * One host may serve several books, so every key holds the book's own path.
   * @param {string} name
   */
  key(name) {
    const root = new URL(document.documentElement.dataset.content_root ?? "./", document.baseURI);
    return `rules-ref:${root.pathname}:${name}`;
  },

  /**
   * @param {string} name
   * @returns {string | null} null if nothing is kept, or the browser forbids storage
   */
  read(name) {
    try {
      return localStorage.getItem(device.key(name));
    } catch {
      return null;
    }
  },

  /**
   * @param {string} name
   * @param {string} text
   * @returns {boolean} false if storage is forbidden or full
   */
  write(name, text) {
    try {
      localStorage.setItem(device.key(name), text);
    } catch {
      return false;
    }
    // A browser may otherwise clear the storage. Firefox asks the reader, so this is done once.
    if (device.read("asked") === null && device.write("asked", "")) navigator.storage?.persist?.();
    return true;
  },

  /**
   * Calls the listener when another tab changes what is kept, or may have done so while this page
   * waited behind the Back button.
   * @param {string} name
   * @param {() => void} listener
   */
  watch(name, listener) {
    addEventListener("storage", (event) => {
      if (event.key === device.key(name)) listener();
    });
    addEventListener("pageshow", (event) => {
      if (event.persisted) listener();
    });
  },
};

// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it.
const editions = {
  /**
   * @param {string} game
   * @returns {string | null} null until the reader chooses. It may name an edition that is gone.
   */
  get(game) {
    return device.read(`edition:${game}`);
  },

  /**
   * @param {string} game
   * @param {string} edition
   */
  set(game, edition) {
    device.write(`edition:${game}`, edition);
    dispatchEvent(new CustomEvent(`edition:${game}`, { detail: edition }));
  },

  /**
   * Calls the listener on each choice, whether it is made on this page or in another tab.
   * @param {string} game
   * @param {(edition: string) => void} listener
   */
  watch(game, listener) {
    addEventListener(`edition:${game}`, (event) => {
      if (event instanceof CustomEvent) listener(event.detail);
    });
    device.watch(`edition:${game}`, () => {
      const edition = editions.get(game);
      if (edition) listener(edition);
    });
  },
};
