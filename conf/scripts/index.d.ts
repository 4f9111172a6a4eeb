// The module that rules_ref/engine/sphinxext/search.py makes for each book.

export const SEARCH_INDEX: {
  fillers: string[];
  /** Titles by name. */
  games: Record<string, string>;
  entries: SearchEntry[];
};

/** Sphinx's copy of the Snowball stemmer. */
export const STEMMER: { stemWord(word: string): string };
