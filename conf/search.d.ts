// What the build hands to the search page.

interface SearchEntry {
  kind: string;
  title: string;
  url: string;
  aliases: string;
  game: string;
  under: string;
  rule: string;
  text: string;
  /** Each one's title, and its address from the rule's page. */
  exceptions: [string, string][];
}

declare const SEARCH_INDEX: {
  fillers: string[];
  /** Titles by name. */
  games: Record<string, string>;
  entries: SearchEntry[];
};

declare const MANUAL_ENTRIES: SearchEntry[];

/** Sphinx's copy of the Snowball stemmer. */
declare class Stemmer {
  stemWord(word: string): string;
}
