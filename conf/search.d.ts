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
  /** The words in its tables, which are found but not shown. */
  cells: string;
  /** Each one's title, and its address from the rule's page. */
  exceptions: [string, string][];
}
